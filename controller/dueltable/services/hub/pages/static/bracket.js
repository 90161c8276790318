// An elimination bracket: a column for each round, with the losers' side below the winners'.

import { el } from "/shared/dom.js";
import { name, nothing } from "./event.js";

// As shares of the screen's height. Anything smaller cannot be read across a hall.
const [SMALLEST, LARGEST] = [0.0175, 0.035];

export function drawBracket([matches, me]) {
  if (!matches.length) return nothing("Only an elimination tournament has a bracket.");
  const upper = matches.filter((match) => match.side !== "losers");
  const lower = matches.filter((match) => match.side === "losers");
  return el("div.bracket", [upper, lower].map((side) => side.length > 0 && drawSide(side, me)));
}

function drawSide(matches, me) {
  const byLabel = new Map();
  for (const match of matches) byLabel.set(match.label, [...(byLabel.get(match.label) ?? []), match]);
  const rounds = [...byLabel.values()];
  const drawRound = (round, index) => {
    const next = rounds[index + 1];
    const leads = next && (next.length < round.length ? "joins" : "goes-on");
    return el(
      "div.round",
      { class: leads },
      el("h3.cut", round[0].label),
      round.map((match) => el("div.slot", drawTie(match, me))),
    );
  };
  return el("div.side", rounds.map(drawRound));
}

function drawTie(match, me) {
  const drawEntrant = (id) => {
    const player = match.players.find((each) => each.id === id);
    if (!player) return el("p.muted", id === 0 ? "bye" : "…");
    const fate = { true: "won", false: "lost" }[player.won] ?? "";
    return el("p.cut", { class: `${fate} ${id === me ? "mine" : ""}` }, name(player));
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

/** As large as its window allows. One that cannot fit scrolls. */
export function fitBracket(frame) {
  const bracket = frame.querySelector(".bracket");
  if (!bracket?.offsetWidth) return;
  bracket.style.fontSize = "16px";
  const scale = Math.min(frame.clientWidth / bracket.offsetWidth, frame.clientHeight / bracket.offsetHeight);
  bracket.style.fontSize = `${Math.min(Math.max(15.6 * scale, SMALLEST * innerHeight), LARGEST * innerHeight)}px`;
}
