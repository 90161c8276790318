// The match, from the keys that every game's view has. It knows no rules.

import { byId, el, redraw } from "/shared/dom.js";
import { drawPlayers } from "./players.js";
import { drawSketch } from "./sketches.js";
import { emblem, sideClasses } from "./teams.js";

const LONGEST_OPEN_PILE = 6;
const MOST_AT_A_GLANCE = 6;
const LONGEST_NARROW_CARD = 48;
const unfolded = new Map();

export function drawBoard(view, seat) {
  const { players, winners, turn } = view;
  redraw(byId("outcome"), view.over && [view.match, winners, view.abandoned], (over) => over && outcome(view, seat));
  redraw(byId("glance"), seat && !view.over && [players, view.log, view.phase], (playing) => playing && glance(view));
  redraw(byId("sketch"), view, drawSketch);
  redraw(byId("secrets"), view.secrets, (piles) => drawPiles(piles, "secret"));
  redraw(byId("players"), [players, turn, winners, seat, view.phase], () => drawPlayers(view, seat));
  redraw(byId("shown"), view.shown, (piles) => drawPiles(piles, "open"));
  redraw(byId("log"), view.log, drawLog);
}

export function nameOf(view, seat) {
  return view.players.find((player) => player.seat === seat)?.name ?? `Seat ${seat}`;
}

/** Whom the match waits for, apart from `seat`. */
export function drawWaiting(view, seat = null) {
  if (!view.match || view.over) return null;
  const rows = [
    ...view.prompts.filter((p) => !p.aside && !p.optional).map((p) => [p.seat, p.text]),
    ...(view.waiting ?? []).map((w) => [w.seat, `${nameOf(view, w.seat)}: ${w.text}`]),
  ].filter(([whose]) => !seat || whose !== seat).slice(0, view.request ? 1 : undefined);
  return rows.length > 0 && el(
    "section.panel.stack.waiting",
    el("h2.label", "Waiting for"),
    rows.map(([whose, words]) => el("p.row", whose && emblem(whose), el("span", whose ? words : `The table: ${words}`))),
  );
}

/** The standings and the latest line, since a hand can push both off the screen. */
function glance({ players, log, phase }) {
  const keepsScore = players.some(({ score }) => score);
  const standing = ({ life, score, discs }) =>
    life ?? (discs?.length && !keepsScore ? discs.reduce((sum, disc) => sum + disc.life, 0) : score);
  const scores = players.slice(0, phase === "draft" ? 0 : MOST_AT_A_GLANCE).map((player) => el("span.row", emblem(player.seat), standing(player)));
  return el("div.glance", el("p.muted", log[log.length - 1]), el("div.scores", scores));
}

function outcome(view, seat) {
  const { winners } = view;
  const names = winners.map((winner) => nameOf(view, winner)).join(" & ");
  let words = `${names} ${winners.length > 1 ? "win" : "wins"}`;
  if (winners.includes(seat)) words = "You win!";
  if (!winners.length) words = view.abandoned ? "Match abandoned" : "It’s a draw";
  const colour = winners.length ? sideClasses(winners[0]) : "colour-6";
  return el("section.panel.outcome", { class: colour }, el("div.row", winners.map(emblem)), el("h2", words));
}

function drawPiles(piles, kind) {
  return (piles ?? []).map(({ title, cards = [] }) => {
    const key = `${kind} ${title}`;
    const open = unfolded.get(key) ?? (kind === "secret" || cards.length <= LONGEST_OPEN_PILE);
    const onclick = ({ currentTarget }) => unfolded.set(key, !currentTarget.parentNode.open);
    const tag = kind === "secret" ? "only you" : cards.length > LONGEST_OPEN_PILE && cards.length;
    return el(
      "details.panel.pile",
      { class: kind, open },
      el("summary.label", { onclick }, title, tag && el("span.tag", tag)),
      cards.length ? el("ul.cards", { class: cards.some(isWordy) ? "wordy" : "" }, cards.map(drawCard)) : el("p.muted", "None"),
    );
  });
}

const isWordy = ({ text }) => text?.length > LONGEST_NARROW_CARD;
const drawCard = ({ name, text }) => el("li.card", el("strong", name), text && el("span", text));

function drawLog(lines) {
  const latestFirst = [...(lines ?? [])].reverse();
  return latestFirst.length > 0 &&
    el("section.panel.log", el("h2.label", "Latest first"), el("ol", latestFirst.map((line) => el("li", line))));
}
