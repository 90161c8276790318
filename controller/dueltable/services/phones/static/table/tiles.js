// A tile for each disc, to tap. They stay at the top of the screen, whatever is asked below them.

import { DOUBLE_TAP_MS, byId, el, redraw } from "/shared/dom.js";
import { sideClasses } from "./teams.js";

const COUNTED = [{ background: "var(--seat)", color: "var(--night)" }, {}];
const COUNTED_MS = 600;
// One at a time, so that the table gets the discs in the order of the taps.
let taps = Promise.resolve();
let anyActing = false;
let chosen = {};

export const hasTiles = (view) => !view.over && view.phase !== "draft" && view.players.some(({ discs }) => discs?.length);

/** `touch(id)` resolves to whether the table took it. Without it, there are no tiles. */
export function drawTiles(view, touch) {
  const players = touch && hasTiles(view) ? view.players : [];
  const sides = new Map();
  anyActing = Boolean(view.turn?.disc);
  for (const { seat, team, discs = [] } of players) {
    const key = team ?? seat;
    sides.set(key, [...(sides.get(key) ?? []), ...discs.map(({ id }) => [id, sideClasses(seat)])]);
  }
  // The buttons outlast a change of life, so that a quick second tap is not lost.
  redraw(byId("tiles"), [...sides.values()], (all) => all.map((side) => el("div.side", side.map((disc) => tile(...disc, touch)))));
  const discs = new Map(players.flatMap(({ discs = [] }) => discs.map((disc) => [disc.id, disc])));
  for (const button of byId("tiles").querySelectorAll(".tile")) {
    const { id, life, status, ready } = discs.get(button.dataset.disc);
    const acting = id === view.turn?.disc;
    button.dataset.state = status !== "table" ? status : acting ? "acting" : ready ? "ready" : "used";
    button.lastChild.textContent = status === "table" ? `♥\uFE0E ${life}` : status;
  }
}

function tile(id, classes, touch) {
  function onclick({ currentTarget: button }) {
    // Quick taps count as hits, but one that chose a disc must not also hit it.
    if (chosen.id === id && Date.now() - chosen.at < DOUBLE_TAP_MS) return;
    if (!anyActing) chosen = { id, at: Date.now() };
    button.classList.add("picked");
    taps = taps.then(async () => {
      const counted = await touch(id);
      button.classList.remove("picked");
      if (counted) button.animate(COUNTED, COUNTED_MS);
    });
  }
  return el("button.tile", { type: "button", class: classes, "data-disc": id, "data-repeats": true, onclick }, el("strong", id), el("small"));
}
