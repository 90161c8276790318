// Small drawings of what lies between the players. A game needs none to be playable.

import { el, emblem, seatClasses, svg } from "/shared/dom.js";
import { sideClasses } from "./teams.js";

const SKETCHES = new Map([["battlecon", track], ["disc-duelers", ringedDisc], ["duel", hexBoard], ["duelists-club", flip], ["gladiator", combat]]);
const SPACES = 7;
const COMPASS = ["east", "south-east", "south-west", "west", "north-west", "north-east"];
const STEPS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

export function drawSketch(view) {
  return view.scorekeeper ? !view.over && progress(view) : SKETCHES.get(view.game)?.(view);
}

function progress({ scorekeeper }) {
  return el("section.panel", el("h2", scorekeeper.heading));
}

/** The table from above, only while it asks which disc is ringed. */
function ringedDisc({ map }) {
  if (!map?.ringed) return null;
  const { width, depth, ringed: [x, y] } = map;
  const radius = Math.max(map.disc / 2, Math.max(width, depth) / 26);
  const top = svg("rect", { class: "top", width, height: depth, rx: map.round ? width / 2 : 0, ry: map.round ? depth / 2 : 0 });
  const terrain = map.terrain.map(({ corners }) => svg("polygon", { points: corners.join(" ") }));
  const disc = (place, name, kind, size = 1) =>
    svg("g", { class: kind, transform: `translate(${place}) scale(${radius * size})` }, svg("circle", { r: 1 }), svg("text", { y: 0.36 }, name));
  const pieces = map.pieces.map(({ id, at }) => (/^[A-Z]\d+$/.test(id) ? disc(at, id, sideClasses(id[0])) : disc(at, "", "plain", 0.5)));
  const unnamed = map.unnamed.map((place) => disc(place, "?", "plain"));
  const ring = svg("circle", { class: "ring", cx: x, cy: y, r: 2.4 * radius, "stroke-width": radius / 2 });
  const margin = 2.7 * radius;
  const label = `The ringed disc is ${Math.round(x / 10)} cm from the west edge and ${Math.round(y / 10)} cm from the north`;
  const frame = { class: "map", role: "img", "aria-label": label, viewBox: [-margin, -margin, width + 2 * margin, depth + 2 * margin].join(" ") };
  return svg("svg", frame, top, ...terrain, ...pieces, ...unnamed, ring, disc([x, y], "?", "ringed", 1.2));
}

function track({ phase, players, reveal }) {
  if (phase === "pick" || !players[0].fighter) return null;
  const spaces = Array.from({ length: SPACES }, (_, index) => {
    const standing = players.find(({ space }) => space === index + 1);
    return el("li", standing ? emblem(standing.seat) : index + 1);
  });
  return [el("ol.track", { "aria-label": "The track" }, spaces), reveal && beat(reveal)];
}

/** What the latest beat did, and the numbers that decided it. */
function beat({ beat: number, attacks, moments }) {
  const figures = ({ priority, range, power, guard }) => `Priority ${priority}, range ${range}, power ${power ?? "none"}, guard ${guard}`;
  const verdict = moments.find(({ kind }) => kind === "duel-over");
  const told = moments.filter((moment) => moment !== verdict && moment.kind !== "reveal" && moment.text);
  return el(
    "section.panel.beat",
    verdict && el("h2", { class: verdict.seat ? seatClasses(verdict.seat) : "" }, verdict.text),
    attacks.map((attack) => el("p.row", emblem(attack.seat), el("span", el("strong", attack.cards.join(" ")), ` ${figures(attack)}`))),
    el("p.muted", `Beat ${number}: ${told.map(({ text }) => text).join(". ")}`),
  );
}

function flip({ flip: last }) {
  return last && faceOff(Object.entries(last.cards).map(([seat, card]) => [seat, card.name, card.type]), last.winner);
}

function combat({ combat: fight }) {
  if (!fight) return null;
  const side = ({ seat, dice, bonus, total }, role) => {
    const sum = `${dice.join("+")} ${bonus < 0 ? "−" : "+"}${Math.abs(bonus)}`;
    return [seat, total == null ? role : `${role} ${total}`, sum];
  };
  const winner = fight.outcome && (fight.outcome.won ? fight.attacker : fight.defender).seat;
  return faceOff([side(fight.attacker, "Attack"), side(fight.defender, "Defence")], winner);
}

function faceOff(sides, winner) {
  const drawSide = ([seat, title, words]) =>
    el("li.row", { class: `${seatClasses(seat)} ${seat === winner ? "won" : ""}` }, emblem(seat), el("div.who", el("p", el("strong", title)), el("p.muted", words)));
  return el("ul.face-off", sides.map(drawSide));
}

function hexBoard({ phase, radius, players }) {
  if (phase === "sheet") return null;
  const cells = [];
  for (let q = -radius; q <= radius; q++) {
    for (let r = -radius; r <= radius; r++) if (isWithin([q, r], radius)) cells.push(hexagon([q, r], "cell"));
  }
  const [width, height] = [(2 * radius + 1) * Math.sqrt(3), 3 * radius + 2];
  const label = players.map(({ name, facing }) => `${name} faces ${facing}`).join(". ");
  const frame = { class: "hexes", role: "img", "aria-label": label, viewBox: [-width / 2, -height / 2, width, height].join(" ") };
  return svg("svg", frame, ...cells, ...players.map((player) => arc(player, radius)), ...players.map(duelist));
}

/** The front hex and the one on either hand. */
function arc({ seat, hex: [q, r], facing }, radius) {
  const steps = [5, 0, 1].map((turn) => STEPS[(COMPASS.indexOf(facing) + turn) % 6]);
  const reached = steps.map(([dq, dr]) => [q + dq, r + dr]).filter((hex) => isWithin(hex, radius));
  return svg("g", { class: seatClasses(seat) }, ...reached.map((hex) => hexagon(hex, "arc")));
}

function duelist({ seat, hex, facing }) {
  const pointer = { d: "M1.2 0L.35 .63A.72 .72 0 1 1 .35 -.63Z", transform: `rotate(${60 * COMPASS.indexOf(facing)})` };
  return svg("g", { class: `duelist ${seatClasses(seat)}`, transform: at(hex) }, svg("path", pointer), svg("text", { y: 0.36 }, seat));
}

const isWithin = ([q, r], radius) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r)) <= radius;
const at = ([q, r]) => `translate(${Math.sqrt(3) * (q + r / 2)} ${1.5 * r})`;
const hexagon = (hex, kind) => svg("path", { class: kind, transform: at(hex), d: "M0 -.93L.8 -.46V.46L0 .93L-.8 .46V-.46Z" });
