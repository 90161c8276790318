// The league page: one game at a time, with its table, charts and records.

import { byId, el, fill, redraw } from "/shared/dom.js";
import { day, ratingChart, winBars } from "/table/charts.js";

const REFRESH_MS = 3000;
let stats, chosen;

const count = (number, one, many) => `${number.toLocaleString()} ${number === 1 ? one : many}`;

function table(league) {
  const cut = league.players.length < league.size ? ` The best ${league.players.length} are listed.` : "";
  return el("section.panel",
    el("h2", league.title),
    el("table",
      el("thead", el("tr", ["#", "Name", "Played", "Won", "Rating"].map((title) => el("th", { scope: "col" }, title)))),
      el("tbody", league.players.map(({ name, played, won, rating }, n) =>
        el("tr", [n + 1, el("bdi", name), played, won, Math.round(rating)].map((cell) => el("td", cell)))))),
    el("p.muted.note", `${count(league.size, "player", "players")} in ${count(league.matches, "match", "matches")}.${cut}`));
}

function records(held, uncounted) {
  return el("section.panel",
    el("h2", "Records"),
    el("div.records", held.map(({ title, value, name, date }) =>
      el("div", el("p.muted", title), el("strong", value), el("bdi", name), el("p.muted", day(date))))),
    uncounted > 0 && el("p.muted.note", "The table is still counting the damage in older matches."));
}

function draw() {
  if (!stats) return;
  const { leagues, uncounted } = stats;
  const league = leagues.find(({ game }) => game === chosen) ?? leagues[0];
  const held = stats.records.filter(({ game }) => game === league?.game);
  const games = leagues.length > 1 ? leagues.map(({ game, title }) => [game, title, game === league.game]) : [];
  redraw(byId("games"), games, () => games.map(([game, title, shown]) =>
    el("button", { class: shown ? "primary" : "", "aria-pressed": String(shown), onclick: () => choose(game) }, title)));
  redraw(byId("league"), [league, held, uncounted > 0], () => league
    ? [table(league), el("div.beside",
      el("section.panel", el("h2", "Rating over time"), el("div", { id: "chart" })),
      records(held, uncounted),
      el("section.panel", el("h2", "Matches won"), winBars(league)))]
    : el("p.panel", "Nobody is in the league yet. Give your names before a match, and play it to the end."));
  const chart = byId("chart");
  if (chart) redraw(chart, chart.clientWidth, (width) => ratingChart(league, width));
}

function choose(game) {
  chosen = game;
  draw();
}

async function refresh() {
  let problem;
  try {
    const answer = await (await fetch("/api/stats")).json();
    problem = answer.error?.message ?? answer.stale;
    if (answer.leagues) stats = answer;
  } catch {
    problem = "The table cannot be reached.";
  }
  setTimeout(refresh, REFRESH_MS);
  fill(byId("stale"), problem);
  draw();
}

addEventListener("resize", draw);
refresh();
