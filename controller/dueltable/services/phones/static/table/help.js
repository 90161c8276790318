// The game's help, its lessons, and the meanings of its words beside the choices that use them.

import { byId, el, redraw } from "/shared/dom.js";

let game;
export let help = { terms: {}, pages: [] };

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
  return termList(used);
}

function termList(terms) {
  return terms.length > 0 && el("dl.terms", terms.map(([term, meaning]) => el("div", el("dt", term), el("dd", meaning))));
}

/** Both lie below the choices, so that nothing moves from under a thumb. */
export function drawHelp(view) {
  redraw(byId("lessons"), view.lessons, (lessons) => lessons && el("section.panel.stack", lessons.map(drawPage)));
  const pages = help.pages.filter(({ modes }) => !modes.length || modes.includes(view.mode));
  const terms = Object.entries(help.terms);
  const shown = view.game && pages.length + terms.length > 0;
  redraw(byId("help"), shown && [pages, terms], () =>
    shown && el("details.panel", el("summary", "How to play"), el("div.stack", pages.map(drawPage), termList(terms))),
  );
}

function drawPage({ title, text }) {
  return el("div.page", el("h3", title), text.split("\n").map((line) => el("p", line)));
}
