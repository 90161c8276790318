// The standings, the order of play and the latest results.

import { el } from "/shared/dom.js";
import { clock, name, nothing, timeOfDay, versus } from "./event.js";

const TIE_BREAKS = { swiss: "buchholz", pods: "buchholz", "round-robin": "margin" };
const STATUS = { offered: "Go now", playing: "Playing", waiting: "Next", incomplete: "Needs players" };

export function drawStandings([rows, format, me]) {
  if (!rows.length) return nothing("The standings appear when a tournament begins.");
  const tieBreak = TIE_BREAKS[format];
  // In a bracket, all who are still in share first place.
  const undecided = !tieBreak && rows[1]?.rank === 1;
  const cells = (tag, ...texts) => texts.map((text) => text !== undefined && el(tag, text));
  const heads = ["#", "Player", "W–D–L", ...(tieBreak ? ["Pts", tieBreak === "margin" ? "Margin" : "Buch."] : [])];
  const drawRow = (row) =>
    el(
      "tr",
      { class: `${row.dropped ? "dropped" : ""} ${row.player === me ? "mine" : ""}` },
      el("td", undecided && row.rank === 1 ? "in" : row.rank),
      el("td.cut", name(row), row.dropped && el("small", " left")),
      el("td", `${row.wins + (tieBreak ? row.byes : 0)}–${row.draws}–${row.losses}`),
      tieBreak && cells("td", el("b", row.points), row[tieBreak]),
    );
  return el("table.standings", el("thead", el("tr", cells("th", ...heads))), el("tbody", rows.map(drawRow)));
}

export function drawMatch(match, { mine = false, extra = null } = {}) {
  const caption = [match.label, match.game].filter(Boolean).join(", ");
  return el(
    "li.row.fixture",
    { class: `${match.status} ${mine ? "mine" : ""}` },
    el("b.where", { "aria-label": match.table ? `Table ${match.table}` : "No table yet" }, match.table ?? "–"),
    el("span.name", versus(match.players), " ", el("small.muted", caption)),
    match.status === "playing" && match.deadline ? clock(match.deadline) : el("span.status", STATUS[match.status]),
    extra,
  );
}

export const plays = (match, player) => match.players.some(({ id }) => id === player);

/** Those who must move come first, and then those who should get ready. */
export function drawSchedule([schedule, me]) {
  if (!schedule.length) return nothing("No match is waiting.");
  const order = ["offered", "waiting", "incomplete", "playing"];
  const sorted = [...schedule].sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  return el("ul.list", sorted.map((match) => drawMatch(match, { mine: plays(match, me) })));
}

export function outcomeOf({ players, winners, abandoned, over, on_time }) {
  if (abandoned || !over) return abandoned ? "Abandoned" : "The end was undone";
  const names = players.filter((player) => winners.includes(player.seat)).map((player) => player.name);
  const words = names.length ? `${names.join(" & ")} ${names.length > 1 ? "win" : "wins"}` : "A draw";
  return on_time ? `${words} on time` : words;
}

export function drawResults(results) {
  if (!results.length) return nothing("No match has ended yet.");
  const drawResult = (result) =>
    el(
      "li.row.fixture",
      el("b.where", result.table),
      el("span.name", versus(result.players), " ", el("small.muted", timeOfDay(result.at))),
      el("a", { href: `/match/${encodeURIComponent(result.match)}` }, outcomeOf(result)),
    );
  return el("ul.list", results.map(drawResult));
}
