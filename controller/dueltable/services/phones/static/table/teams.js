// Teammates share a colour, as on the overlay, and each keeps the shape of its seat.

import { emblem as seatEmblem, seatClasses } from "/shared/dom.js";

let teams = new Map();

export function followTeams(view) {
  teams = new Map(view.players.map(({ seat, team }) => [seat, team]));
}

export function sideClasses(seat) {
  const team = teams.get(seat);
  return team ? seatClasses(seat).replace(/colour-\d/, `colour-${(team - 1) % 7}`) : seatClasses(seat);
}

export function emblem(seat) {
  return Object.assign(seatEmblem(seat), { className: `emblem ${sideClasses(seat)}` });
}
