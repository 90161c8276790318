// An elimination bracket: a column for each round, with the losers' side below the winners'.

import { el } from "/shared/dom.js";
import { name, nothing } from "./event.js";

// As shares of the screen's height. Anything smaller cannot be read across a hall.
const [SMALLEST, LARGEST] = [0.017, 0.035];
const TALLEST = 16; // The matches that a projector can show one above another.

export function drawBracket([matches, me, onProjector]) {
  if (!matches.length) return nothing("Only an elimination tournament has a bracket.");
  const upper = inRounds(matches.filter((match) => match.side !== "losers"));
  const lower = inRounds(matches.filter((match) => match.side === "losers"));
  const sides = onProjector
    ? [
        ...inParts(upper, 2 * TALLEST).map((part) => (part[0].length >= TALLEST ? drawFacing : drawRounds)(part, me)),
        ...inParts(lower, TALLEST).map((part) => drawRounds(part, me)),
      ]
    : [upper, lower].filter((rounds) => rounds.length).map((rounds) => drawRounds(rounds, me));
  return el("div.bracket", sides.map((side) => el("div.sheet", el("div.side", side))));
}

function inRounds(matches) {
  const byLabel = new Map();
  for (const match of matches) byLabel.set(match.label, [...(byLabel.get(match.label) ?? []), match]);
  return [...byLabel.values()];
}

/** The early rounds in that many sections, and then the rounds in which the sections meet. */
function cut(rounds, count) {
  const early = rounds.filter((round) => round.length >= count);
  const section = (_, n) => early.map((round) => round.slice((n * round.length) / count, ((n + 1) * round.length) / count));
  return [...Array.from({ length: count }, section), rounds.slice(early.length)];
}

function inParts(rounds, tallest) {
  if (!rounds.length) return [];
  return rounds[0].length > tallest ? cut(rounds, rounds[0].length / tallest) : [rounds];
}

/** Two halves that meet in the middle are half as tall. */
function drawFacing(rounds, me) {
  const [left, right, last] = cut(rounds, 2);
  return [
    el("div.half", drawRounds(left, me, last[0])),
    el("div.round.middle", el("div", drawRound(last[0], me)), el("div", last.slice(1).map((round) => drawRound(round, me)))),
    el("div.half.mirrored", drawRounds(right, me, last[0])),
  ];
}

/** The first column says which side it is, so the others need not. */
const headingOf = (label, index) => (index ? label.replace(/^Winners' /, "") : label);
const drawRound = (round, me, index = 0) => [el("h3.cut", headingOf(round[0].label, index)), round.map((match) => el("div.slot", drawTie(match, me)))];

function drawRounds(rounds, me, after = null) {
  return rounds.map((round, index) => {
    const next = rounds[index + 1] ?? after;
    return el("div.round", { class: next && (next.length < round.length ? "joins" : "goes-on") }, drawRound(round, me, index));
  });
}

function drawTie(match, me) {
  const drawEntrant = (id) => {
    const player = match.players.find((each) => each.id === id);
    if (!player) return el("p.muted", id === 0 ? "bye" : "…");
    const fate = { true: "won", false: "lost" }[player.won] ?? "";
    return el("p.cut", { class: `${fate} ${id === me ? "mine" : ""}` }, name(player), match.went_on === id && el("small", " went on"));
  };
  const live = ["offered", "playing"].includes(match.status);
  const href = match.status === "done" && match.match && `/match/${encodeURIComponent(match.match)}`;
  return el(
    href ? "a.tie" : "div.tie",
    { href, class: live ? "live" : "" },
    el("div", match.slots.map(drawEntrant)),
    live && el("b.where", { "aria-label": `Table ${match.table}` }, match.table),
  );
}

/** As large as its window allows. If that is too small, each of its sheets gets a page. */
export function fitBracket(frame) {
  const bracket = frame.querySelector(".bracket");
  if (!bracket?.offsetWidth) return;
  const sides = [...bracket.querySelectorAll(".side")];
  const sizeFor = ({ offsetWidth, offsetHeight }) =>
    Math.min(15.7 * Math.min(frame.clientWidth / offsetWidth, frame.clientHeight / offsetHeight), LARGEST * innerHeight);
  bracket.classList.remove("paged");
  for (const element of [bracket, ...sides]) element.style.fontSize = element === bracket ? "16px" : "";
  const [whole, each] = [sizeFor(bracket), sides.map(sizeFor)];
  bracket.style.fontSize = `${whole}px`;
  if (whole >= SMALLEST * innerHeight || sides.length === 1) return;
  bracket.classList.add("paged");
  sides.forEach((side, index) => (side.style.fontSize = `${each[index]}px`));
}
