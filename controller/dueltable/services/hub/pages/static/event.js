// The event as the hub pushes it, and the words and clocks that every page shares.

import { byId, el } from "/shared/dom.js";
import { follow } from "/shared/live.js";

const STALE = "No connection to the hub. This is how things last stood.";
const naturally = new Intl.Collator("en", { numeric: true }).compare;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
let clockOffset = 0;

/** Each message holds only what changed. `draw(event)` gets the whole, at most once a frame. */
export function followEvent(draw, opening) {
  const boards = new Map();
  const event = {};
  let due = false;

  function drawNow() {
    due = false;
    draw({ ...event, tables: [...boards.values()].sort((a, b) => naturally(a.id, b.id)) });
    showClocks();
  }

  function onPicture({ tables = [], ...sections }) {
    if (sections.hello) {
      clockOffset = sections.hello.now - Date.now() / 1000;
      boards.clear();
    }
    for (const board of tables) boards.set(board.id, board);
    Object.assign(event, sections);
    // A hidden tab gets no frames, and must still raise its alarms.
    if (document.hidden) drawNow();
    else if (!due) requestAnimationFrame(drawNow);
    due = !document.hidden;
  }

  function onLink(up) {
    byId("main").classList.toggle("stale", !up);
    if (byId("stale")) byId("stale").textContent = up ? "" : STALE;
  }

  setInterval(showClocks, 500);
  return follow("/api/live", { opening, onPicture, onLink });
}

export const clock = (deadline) => deadline && el("time.clock", { "data-deadline": deadline });

function showClocks() {
  for (const face of document.querySelectorAll("[data-deadline]")) {
    const left = Math.ceil(face.dataset.deadline - clockOffset - Date.now() / 1000);
    const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time!";
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("low", left <= 60);
  }
}

export const name = (player) => el("bdi", player.name);
export const versus = (players) => players.map((player, n) => [n > 0 && el("span.muted", " v "), name(player)]);
export const timeOfDay = (at) => new Date(at * 1000).toLocaleTimeString([], { timeStyle: "short" });
export const nothing = (words) => el("p.muted.nothing", words);

/** The tournament that the address names, as a query. With none, pages follow the latest. */
export const chosenTournament = () => ({ tournament: new URLSearchParams(location.search).get("tournament") });

export function ordinal(number) {
  const ending = { one: "st", two: "nd", few: "rd" }[ORDINALS.select(number)];
  return `${number}${ending ?? "th"}`;
}

function drawChooser(tournaments, shown) {
  const onchange = ({ target }) => (location.search = target.selectedIndex ? `tournament=${target.value}` : "");
  const drawOption = ({ id, title }) => el("option", { value: id, selected: id === shown.id }, title);
  return el("select.chooser", { "aria-label": "Tournament", onchange }, [...tournaments].reverse().map(drawOption));
}

export function drawHeading({ tournament, tournaments, paused }) {
  if (!tournament) return [el("h1", "Duel Table"), el("p.muted", paused ? "On a break" : "No tournament yet")];
  let stage = tournament.round && `round ${tournament.round} of ${tournament.rounds}`;
  if (!tournament.running) stage = tournament.winners.length ? `won by ${tournament.winners.join(" & ")}` : "no winner";
  if (tournament.stopped) stage = "stopped";
  if (tournament.out_of_pairings) stage += ", early: no new pairings were left";
  const facts = [tournament.game, tournament.kind, stage, paused && "on a break"];
  return [el("h1", tournaments.length > 1 ? drawChooser(tournaments, tournament) : tournament.title), el("p.muted", facts.filter(Boolean).join(" · "))];
}

/** Shows the sections of the view that the address names, and gives that view. */
export function showTab(views, sectionsOf = (view) => [view]) {
  const wanted = location.hash.slice(1);
  const view = Object.hasOwn(views, wanted) ? wanted : Object.keys(views)[0];
  for (const section of document.querySelectorAll("[data-view]")) {
    section.hidden = !sectionsOf(view).includes(section.dataset.view);
  }
  return view;
}

export function drawTabs([views, current]) {
  const choose = (view) => (click) => {
    // Following the link would scroll to the section of that name.
    click.preventDefault();
    history.replaceState(null, "", `#${view}`);
    dispatchEvent(new Event("hashchange"));
  };
  return Object.entries(views).map(([view, label]) =>
    el("a", { href: `#${view}`, "aria-current": view === current && "page", onclick: choose(view) }, label),
  );
}

/** Storage may be switched off. The page then forgets on reloading, and works all the same. */
export function kept(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key) ?? "";
  } catch {
    return value ?? "";
  }
}
