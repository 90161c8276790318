// The meanings of the game's own words, beside the choices that use them.

import { el } from "/shared/dom.js";

let game;
export let help = { terms: {} };

/** Calls `then` once that game's help has come. */
export async function followHelp(wanted, then) {
  if (!wanted || wanted === game) return;
  game = wanted;
  try {
    const answer = await (await fetch(`/api/help/${encodeURIComponent(wanted)}`)).json();
    if (game === wanted && answer.terms) help = answer;
    then();
  } catch {
    game = null;
  }
}

export function drawTerms(texts) {
  const words = texts.join(" ").toLowerCase().split(/[^\p{L}]+/u);
  const used = Object.entries(help.terms).filter(([term]) => words.some((word) => word.startsWith(term)));
  return used.length > 0 && el("dl.terms", used.map(([term, meaning]) => el("div", el("dt", term), el("dd", meaning))));
}
