// A card for each table: who is playing, and how they stand.

import { el, emblem, redraw, seatClasses } from "/shared/dom.js";
import { clock, name, nothing, versus } from "./event.js";

export const bookedAt = (schedule, id) =>
  schedule.find((match) => match.table === id && ["offered", "playing"].includes(match.status));

/** The cards stay in place and are drawn one by one, so a busy table never disturbs another. */
export function drawBoards(element, { tables, schedule }, extra = () => null, drawExtra = () => null) {
  redraw(element, tables.map((table) => table.id), (ids) =>
    ids.length ? el("div.boards", ids.map(boardShell)) : nothing("No table has been heard yet."),
  );
  element.querySelectorAll(".board").forEach((card, index) => {
    const { seq, ...table } = tables[index];
    card.classList.toggle("offline", !table.online);
    redraw(card.firstChild, [table, bookedAt(schedule, table.id)], drawBoard);
    redraw(card.lastChild, extra(table), drawExtra);
  });
}

const boardShell = (id) => el("article.panel.board", { "data-table": id }, el("div"), el("footer"));

function drawBoard([table, booked]) {
  const offered = booked?.status === "offered";
  const own = !table.over && booked?.match === table.match ? booked : null;
  let caption = offered ? booked.label : (own?.label ?? table.title);
  if (!offered && table.over) caption = table.abandoned ? "Abandoned" : "Result";
  const header = el(
    "header.row",
    el("h3", "Table ", el("bdi", table.id)),
    el("span.muted.cut", table.online ? caption : el("b.badge.alarm", "Offline")),
    clock(own?.deadline),
  );
  if (offered) return [header, el("p.coming", versus(booked.players)), el("p.muted", "Press OK to start")];
  if (!table.match) return [header, el("p.coming.muted", "Free")];
  return [header, drawSeats(table), el("p.muted.cut.last", table.last)];
}

export function drawSeats({ players, turn, winners, over }) {
  const hasLife = players.some((player) => player.life != null);
  const hasScore = !hasLife || players.some((player) => player.score);
  return players.map((player) =>
    el(
      "div.row.seat",
      { class: `${seatClasses(player.seat)} ${(over ? winners : [turn]).includes(player.seat) ? "acting" : ""}` },
      winners.includes(player.seat) ? el("b.star", { "aria-label": "Winner" }, "★") : emblem(player.seat),
      el("span.cut.name", name(player)),
      hasScore && figure(player.score, player.score === 1 ? "pt" : "pts"),
      hasLife && figure(player.life, "life"),
    ),
  );
}

const figure = (value, unit) => el("span.figure", el("b", value), el("small", unit));
