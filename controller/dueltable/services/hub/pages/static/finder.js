// Tells one player when and where they play.

import { byId, el, redraw } from "/shared/dom.js";
import { name, ordinal, versus } from "./event.js";
import { plays } from "./lists.js";

/** Gives `me` if that player is in what the page shows. */
export function drawFinder({ event, standings, schedule, results = [] }, me) {
  const others = [...schedule, ...results].flatMap((match) => match.players.map(({ id, name }) => [id, name]));
  const everyone = [...new Map([...standings.map((row) => [row.player, row.name]), ...others])].filter(([id]) => id);
  everyone.sort(([, a], [, b]) => a.localeCompare(b));
  const known = everyone.some(([id]) => id === me);
  byId("finder").hidden = !everyone.length;
  redraw(byId("me"), [everyone, known], () => [
    el("option", { value: "" }, known ? "Show everyone" : "Find your match"),
    everyone.map(([id, name]) => el("option", { value: id, selected: id === me }, name)),
  ]);
  const own = [schedule.find((match) => plays(match, me)), standings.find((row) => row.player === me), event, me];
  redraw(byId("mine"), known && own, (shown) => shown && drawOwn(...shown));
  return known ? me : null;
}

function drawOwn(match, row, { tournament, paused }, me) {
  if (match) return [el("b", when(match, paused, me)), ": ", versus(match.players)];
  if (!row) return "You have no match just now.";
  const [headline, more] = outlookOf(row, tournament);
  return [el("b", headline), " ", more];
}

function when({ status, table, queue, waits_for, players }, paused, me) {
  if (status === "offered") return `Go to table ${table}`;
  if (status === "playing") return `Playing at table ${table}`;
  if (status === "incomplete") return "Waiting for more players";
  if (paused) return "After the break";
  if (queue) return queue === 1 ? "You are next for a table" : `You are ${ordinal(queue)} in line for a table`;
  const busy = players.find(({ id }) => id !== me && waits_for.includes(id));
  return busy ? ["After ", name(busy), "’s match"] : "After your other match";
}

function outlookOf({ outlook, rank, name }, { round, rounds, running, winners }) {
  const place = `You ${running ? "stand" : "finished"} ${ordinal(rank)}.`;
  const next = round < rounds ? `Round ${round + 1} is paired when this one ends.` : place;
  if (winners.includes(name)) return [winners.length > 1 ? "You share first place!" : "You won!", ""];
  return {
    bye: ["You have a bye, which counts as a win.", next],
    round: [`Wait for round ${round} to end.`, next],
    opponent: ["You are still in.", "Your next opponent is not yet known."],
    out: ["You are knocked out.", running ? "" : place],
    left: ["You have dropped out.", "The organiser can put you back."],
    done: ["You have no more matches.", place],
  }[outlook];
}
