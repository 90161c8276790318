// The standings, the order of play and the latest results.

import { el } from "/shared/dom.js";
import { clock, name, nothing, ordinal, versus } from "./event.js";

const TIE_BREAKS = { swiss: "buchholz", pods: "buchholz", "round-robin": "margin" };
const STATUS = { offered: "Go now", playing: "Playing", incomplete: "Needs players" };
const HOW = { time: " on time", entered: " (entered)", "no-show": " (no-show)", "drop-out": " (drop-out)" };

export function drawStandings([rows, format, me]) {
  if (!rows.length) return nothing("The standings appear when a tournament begins.");
  const tieBreak = TIE_BREAKS[format];
  const cells = (tag, ...texts) => texts.map((text) => text !== undefined && el(tag, text));
  const heads = ["#", "Player", "W–D–L", ...(tieBreak ? ["Pts", tieBreak === "margin" ? "Margin" : "Buch."] : [])];
  const drawRow = (row) =>
    el(
      "tr",
      { class: `${row.dropped ? "dropped" : ""} ${row.player === me ? "mine" : ""}` },
      el("td", row.outlook === "opponent" ? "in" : row.rank),
      el("td.cut", name(row), row.dropped && el("small", " left")),
      el("td", `${row.wins + (tieBreak ? row.byes : 0)}–${row.draws}–${row.losses}`),
      tieBreak && cells("td", el("b", row.points), row[tieBreak]),
    );
  return el("table.standings", el("thead", el("tr", cells("th", ...heads))), el("tbody", rows.map(drawRow)));
}

function statusOf({ status, queue, waits_for, players }, paused) {
  if (status !== "waiting") return STATUS[status];
  if (paused) return "After the break";
  if (queue) return queue === 1 ? "Next" : `${ordinal(queue)} in line`;
  const busy = players.filter(({ id }) => waits_for.includes(id));
  return busy.length === 1 ? ["Waits for ", name(busy[0])] : "Waits for its players";
}

export function drawMatch(match, { mine = false, paused = false, extra = null } = {}) {
  const caption = [match.label, match.game, match.absent && `without ${match.absent}`].filter(Boolean).join(", ");
  const running = match.status === "playing" && clock(match.deadline);
  return el(
    "li.row.fixture",
    { class: `${match.status} ${mine ? "mine" : ""}` },
    el("b.where", { "aria-label": match.table ? `Table ${match.table}` : "No table" }, match.table ?? "–"),
    el("span.name", versus(match.players), " ", el("small.muted", caption)),
    match.status === "done" ? drawVerdict(match) : running || el("span.status", statusOf(match, paused)),
    extra,
  );
}

export const plays = (match, player) => match.players.some(({ id }) => id === player);

/** Those who must move come first, and then those who should get ready. */
export function drawSchedule([schedule, me, paused]) {
  if (!schedule.length) return nothing("No match is waiting.");
  const order = ["offered", "waiting", "incomplete", "playing"];
  const sorted = [...schedule].sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  return el("ul.list", sorted.map((match) => drawMatch(match, { mine: plays(match, me), paused })));
}

/** The same words for a result on every page. Each player has `won`, and may have a `score`. */
export function verdictOf({ players, how }) {
  if (how === "bye") return "Bye";
  const winners = players.filter((player) => player.won).map((player) => player.name);
  const nobody = ["no-show", "drop-out"].includes(how) ? "No winner" : "A draw";
  const words = winners.length ? `${winners.join(" & ")} ${winners.length > 1 ? "win" : "wins"}` : nobody;
  return `${words}${HOW[how] ?? ""}`;
}

function drawVerdict(result) {
  const scores = result.players.map((player) => player.score);
  const words = [verdictOf(result), scores.some(Boolean) && [" ", el("small", scores.join("–"))]];
  return result.match ? el("a.verdict", { href: `/match/${encodeURIComponent(result.match)}` }, words) : el("span.verdict", words);
}

export function drawResults([results, me]) {
  const shown = me ? results.filter((result) => plays(result, me)) : results;
  if (!shown.length) return nothing(me ? "You have no result yet." : "No match has ended yet.");
  return el("ul.list", shown.map((result) => drawMatch(result)));
}
