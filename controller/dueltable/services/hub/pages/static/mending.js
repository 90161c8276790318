// The dialogs that put a match, or a table, right.

import { byId, el } from "/shared/dom.js";
import { bookedAt } from "./boards.js";
import { actAndClose, button, confirmFirst, desk, onSubmit, openDialog, send, tell } from "./desk.js";
import { name, versus } from "./event.js";

const EXTRA_MINUTES = 5;
const group = (title, ...parts) => el("section.stack", el("h3.muted", title), el("div.row.wrap", parts));

const canTake = (id) => desk.event.health[id].available && !desk.event.health[id].closed;

export function mendMatch(match) {
  const action = (verb, more) => () => actAndClose({ do: verb, fixture: match.id, players: match.players.map(({ id }) => id), ...more });
  const { players, status } = match;
  const cancel = match.game && status !== "done" && button("Cancel the match", action("cancel"), "danger");
  if (status === "incomplete") return openDialog(versus(players), cancel);
  const open = Object.keys(desk.event.health).filter((id) => canTake(id) && id !== match.table);
  const replay = () => confirmFirst("What has been played of it is thrown out.", "Play it afresh", action("replay"));
  openDialog(
    [versus(players), " ", el("small.muted", match.label)],
    players.length === 2 ? resultOfTwo(players, action) : resultOfPod(players, action),
    group("No-show", players.map((player) => button([name(player), " is absent"], action("no-show", { absent: [player.id] }))),
      button("All are absent", action("no-show", { absent: players.map(({ id }) => id) }))),
    status !== "done" && open.length > 0 &&
      group(status === "playing" ? "Start it again at" : "Move it to", open.map((table) => button(`Table ${table}`, action("move", { table })))),
    el(
      "div.row.wrap",
      match.deadline && button(`${EXTRA_MINUTES} more minutes`, action("extend", { minutes: EXTRA_MINUTES })),
      ["entered", "no-show"].includes(match.how) && button("Take back what was entered", action("clear")),
      match.absent && status !== "playing" && button(`${match.absent} came after all`, action("clear")),
      match.match && button("Play it afresh", replay, "danger"),
      cancel,
    ),
  );
}

/** Gives the fields, and a function that reads them. An empty one is 0, unless all are. */
function scoreFields(players) {
  const fields = players.map(({ score }) => el("input", { type: "number", value: score, placeholder: "Optional" }));
  const read = () => (fields.some(({ value }) => value) ? fields.map(({ value }) => Number(value)) : []);
  return [el("div.fields.narrow", players.map((player, n) => el("label", el("span.cut", name(player), "’s score"), fields[n]))), read];
}

function resultOfTwo(players, action) {
  const [scores, read] = scoreFields(players);
  const enter = (places) => () => action("enter", { places, scores: read() })();
  const won = (n, places) => button([name(players[n]), " won"], enter(places));
  return el("section.stack", el("h3.muted", "Enter the result"), scores, el("div.row.wrap", won(0, [1, 2]), won(1, [2, 1]), button("A draw", enter([1, 1]))));
}

function resultOfPod(players, action) {
  const fields = players.map((player) => el("input", { type: "number", min: 1, max: players.length, required: true, value: player.place }));
  const [scores, read] = scoreFields(players);
  const form = el(
    "form.stack",
    el("h3.muted", "Enter each player’s place"),
    el("div.fields.narrow", players.map((player, n) => el("label", name(player), fields[n]))),
    scores,
    el("button.primary", "Enter the result"),
  );
  return onSubmit(form, () => action("enter", { places: fields.map(({ value }) => Number(value)), scores: read() })());
}

/** It shows one state, and its commands hold good only while the table is still in that state. */
export async function mendTable(id, problem = "") {
  const tables = await fetch("/api/tables").then((response) => response.json(), () => []);
  const table = tables.find((each) => each.id === id);
  if (!table) return tell({ ok: false, error: { message: "The hub did not answer." } });
  const { state } = table;

  async function command(command) {
    await send("/api/command", { table: id, if_seq: state.seq, command }, byId("dialog"));
    await mendTable(id, byId("dialog").querySelector(".problem").textContent);
  }

  const booked = bookedAt(desk.event.schedule, id);
  const { closed } = desk.event.health[id];
  openDialog(
    `Table ${id}`,
    !table.online && el("p", "It is offline, so it takes no commands."),
    table.online && state?.match && corrections(state, command),
    el(
      "div.row.wrap",
      booked && button("Result, no-show or move", () => mendMatch(booked), table.online ? "" : "primary"),
      button(closed ? "Open the table" : "Close the table", () => actAndClose({ do: "close-table", table: id, closed: !closed })),
      el("a", { href: `/overlay?table=${encodeURIComponent(id)}`, target: "_blank" }, "Stream overlay"),
    ),
  );
  byId("dialog").querySelector(".problem").textContent = problem;
}

function corrections(state, command) {
  const question = state.prompts.find((prompt) => prompt.kind === "ruling");
  const abandon = () => confirmFirst("The match ends with no result.", "Abandon it", () => command({ do: "abandon" }));
  return [
    el("ol.list.muted", state.log.slice(-4).map((line) => el("li", line))),
    question && group(question.text, question.choices.map((choice) => button(choice.label, () => command(choice.command)))),
    el(
      "div.row.wrap",
      state.can_undo && button("Undo", () => command({ do: "undo" })),
      state.can_redo && button("Redo", () => command({ do: "redo" })),
      !state.over && !state.time_called && button("Call time", () => command({ do: "time" })),
      !state.over && button("Abandon", abandon, "danger"),
    ),
    !state.abandoned && adjustment(state.players, command),
  ];
}

function adjustment(players, command) {
  const figures = players.flatMap((player) => [
    ...(player.discs ?? []).map((disc) => [`${player.name}: life of ${disc.id}`, { disc: disc.id }, "life", disc.life]),
    ...["life", "score"].map((key) => [`${player.name}: ${key}`, { player: player.seat }, key, player[key]]),
  ]).filter(([, , , value]) => value != null);
  const which = el("select.name", { "aria-label": "What to correct" }, figures.map(([label]) => el("option", label)));
  const value = el("input.short", { type: "number", required: true, value: figures[0][3], "aria-label": "New value" });
  which.addEventListener("change", () => (value.value = figures[which.selectedIndex][3]));
  return onSubmit(el("form.row", which, value, el("button", "Correct")), () => {
    const [, whose, key] = figures[which.selectedIndex];
    return command({ do: "adjust", ...whose, [key]: Number(value.value) });
  });
}
