// What a phone is told while it is not playing: how to get the seat, or that it has it.

import { el, emblem } from "/shared/dom.js";

const SCAN = "Scan a seat’s code on the table’s screen.";
const REPLACE = "If that phone is lost, press BACK at the table, or P on its keyboard, and scan the code that appears.";

export function drawPlace({ seat, standing, refusal, inLobby }, actions) {
  if (standing === "playing") return null;
  if (standing === "waiting") return !inLobby && card(`Seat ${seat} is yours in the next match`);
  if (refusal?.code === "confirm") {
    return card(`Move seat ${seat} to this phone?`, refusal.message, primary("Move the seat here", actions.replace));
  }
  if (standing === "offered") {
    return inLobby
      ? card("Another match?", null, primary(`Keep seat ${seat}`, actions.join))
      : card("A new match has begun", null, primary(`Take seat ${seat} again`, actions.join));
  }
  const watch = el("a", { href: "/" }, "Watch instead");
  if (standing === "taken") return card(`Another phone has seat ${seat}`, REPLACE, watch);
  if (standing === "unused") return card(`Seat ${seat} is not in this match`, "It is empty, or a bot plays it.", watch);
  if (refusal) return card("That did not work", refusal.message, watch);
  return card(`This phone does not have seat ${seat}`, inLobby ? SCAN : `Press BACK at the table to show the codes. ${SCAN}`, watch);
}

function card(title, words, action) {
  return el("section.panel.stack.place", el("h2", title), words && el("p.muted", words), action);
}

const primary = (label, action) => el("button.primary", { type: "button", onclick: () => action() }, label);

/** Who has a seat for the next match. */
export function drawSeated({ phones, names = {} }) {
  const seats = [...new Set([...phones, ...Object.keys(names)])].sort();
  const row = (seat) => el("li.row", emblem(seat), el("bdi", names[seat] ?? `Player ${seat}`), !phones.includes(seat) && el("span.tag", "no phone"));
  return seats.length > 0 && el("ul.panel.seated", { "aria-label": "Seated" }, seats.map(row));
}
