// The forms and lists for players, tournaments and walk-up matches.

import { byId, el, fill, redraw } from "/shared/dom.js";
import { act, actAndClose, button, confirmFirst, desk, onSubmit, openDialog } from "./desk.js";
import { name, nothing } from "./event.js";
import { onNames } from "./names.js";

const option = (value, label) => el("option", { value }, label);
const numberIn = (field) => (field.value && !field.closest("[hidden]") ? Number(field.value) : null);

export async function prepareForms() {
  const { games, formats } = await (await fetch("/api/choices")).json();
  onNames(byId("enter"), (names) => act({ do: "add-players", names }, byId("enter")));
  prepareBegin(byId("begin"), games, formats);
  const rules = prepareRules(byId("walk-up"), games);
  onNames(byId("walk-up"), (names) => act({ do: "walk-up", names, ...rules() }, byId("walk-up")));
}

/** Draws the fields for game, mode, options and clock. Gives a function that reads them. */
function prepareRules(form, games, onMode = () => {}) {
  const gameField = el("select", { name: "game" }, games.map((game) => option(game.id, game.title)));
  const modeField = el("select", { name: "mode" });
  const minutes = el("input", { name: "minutes", type: "number", min: 0.1, max: 1440, step: "any", placeholder: "No clock" });
  const offers = el("div.offers");
  const modes = () => games[gameField.selectedIndex].modes;
  const mode = () => modes()[modeField.selectedIndex];
  const drawOffer = ({ label, values }) => el("label", label, el("select", values.map(([text], n) => option(n, text))));

  function modeChosen() {
    fill(offers, mode().offers.map(drawOffer));
    onMode(mode());
  }

  function gameChosen() {
    fill(modeField, modes().map(({ id, title }) => option(id, title)));
    modeChosen();
  }

  gameField.addEventListener("change", gameChosen);
  modeField.addEventListener("change", modeChosen);
  const fields = [["Game", gameField], ["Mode", modeField], ["Minutes a match", minutes]];
  fill(form.querySelector(".rules"), fields.map((parts) => el("label", ...parts)), offers);
  gameChosen();
  return () => {
    const options = {};
    offers.querySelectorAll("select").forEach(({ selectedIndex }, index) => {
      const offer = mode().offers[index];
      if (selectedIndex) options[offer.option] = offer.values[selectedIndex][1];
    });
    return { game: gameField.value, mode: modeField.value, minutes: numberIn(minutes), options };
  };
}

function prepareBegin(form, games, formats) {
  const { title, format, rounds, pod_size, seeded, top } = form.elements;

  function formatChosen() {
    rounds.parentElement.hidden = !["swiss", "pods"].includes(format.value);
    pod_size.parentElement.hidden = format.value !== "pods";
  }

  const rules = prepareRules(form, games, ({ counts }) => {
    const pods = counts.filter((count) => count > 2);
    const fitting = Object.entries(formats).filter(([id]) => (id === "pods" ? pods.length : counts.includes(2)));
    const before = format.value;
    fill(format, fitting.map(([id, label]) => el("option", { value: id, selected: id === before }, label)));
    fill(pod_size, pods.map((count) => el("option", { selected: count === 4 }, count)));
    formatChosen();
  });
  format.addEventListener("change", formatChosen);
  onSubmit(form, async () => {
    const shape = { format: format.value, rounds: numberIn(rounds), pod_size: numberIn(pod_size) };
    const players = { seeded: seeded.checked, top: numberIn(top), top_of: desk.event.event.tournament?.id };
    if (!(await act({ do: "begin", title: title.value, ...players, ...shape, ...rules() }, form))) return;
    title.value = top.value = "";
    if (location.search) location.search = "";
  });
  top.addEventListener("input", () => (seeded.parentElement.hidden = Boolean(top.value)));
}

export function offerTopCut(tournament) {
  const { top, seeded } = byId("begin").elements;
  top.parentElement.hidden = !tournament;
  seeded.parentElement.hidden = Boolean(numberIn(top));
  redraw(byId("top-of"), tournament?.title, (title) => `Top cut: how many of the best of ${title} play`);
}

export function drawPlayers(players) {
  const entered = players.filter((player) => player.competing).length;
  const dropAll = () =>
    confirmFirst("Everyone leaves the list for the next tournament. Results stay.", "Clear the list", () =>
      actAndClose({ do: "drop-all" }),
    );
  return [
    el("header.row", el("h2.name", `${entered} entered`), entered > 0 && button("Clear the list", dropAll)),
    players.length ? el("ul.list", players.map(drawPlayer)) : nothing("Nobody yet."),
  ];
}

function drawPlayer(player, index) {
  const drop = () =>
    confirmFirst(`${player.name} forfeits every match that has not begun.`, "Drop out", () =>
      actAndClose({ do: "drop", player: player.id }),
    );
  return el(
    "li.row",
    player.competing && el("button.place", { type: "button", "aria-label": `Move ${player.name}`, onclick: () => move(player, index + 1) }, `${index + 1} ↕`),
    el("span.name", { class: player.competing ? "" : "muted" }, name(player)),
    button("Rename", () => rename(player)),
    player.competing ? button("Drop out", drop) : button("Enter", () => act({ do: "add-players", names: [player.name] })),
  );
}

function move(player, place) {
  const field = el("input.name", { type: "number", min: 1, value: place, required: true, "aria-label": "Place" });
  const form = el("form.row", field, el("button.primary", "Move there"));
  const seed = () => actAndClose({ do: "seed", player: player.id, place: Number(field.value) });
  openDialog([name(player), "’s place in the list"], el("p.muted", "The list’s order can seed the next tournament."), onSubmit(form, seed));
  field.select();
}

function rename(player) {
  const field = el("input.name", { value: player.name, maxlength: 60, required: true, "aria-label": "Name" });
  const form = el("form.row", field, el("button.primary", "Rename"));
  openDialog("Rename", onSubmit(form, () => actAndClose({ do: "rename", player: player.id, name: field.value })));
  field.select();
}
