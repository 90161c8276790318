// A match that has ended: its result, its chart and its timeline.

import { byId, el, emblem, fill, seatClasses } from "/shared/dom.js";
import { drawChart } from "./chart.js";
import { name, nothing, timeOfDay } from "./event.js";
import { verdictOf } from "./lists.js";

const GAP = "The hub did not hear what came just before this.";
const FIGURES = { life: "Life", score: "Score" };
const CHART_MARGINS = 60;

async function load() {
  try {
    return await (await fetch(location.pathname.replace("/match/", "/api/matches/"))).json();
  } catch {
    return { error: { message: "The hub did not answer." } };
  }
}

function headlineOf({ counts, abandoned, over, how, players, winners }) {
  if (counts) return verdictOf({ how, players: players.map(({ seat, name }) => ({ name, won: winners.includes(seat) })) });
  return abandoned ? "Abandoned" : over ? "This match does not count" : "The end was undone";
}

function drawMatch(match) {
  document.title = match.players.map((player) => player.name).join(" v ");
  const byPlace = [...match.players].sort((a, b) => match.places[a.seat] - match.places[b.seat]);
  const figuresOf = ({ seat }) =>
    [match.places[seat] && `place ${match.places[seat]}`, seat in match.scores && `score ${match.scores[seat]}`].filter(Boolean).join(", ");
  const facts = [match.title, match.label, `table ${match.table}`, match.at && timeOfDay(match.at)];
  const drawPlayer = (player) =>
    el(
      "p.row.seat",
      { class: seatClasses(player.seat) },
      emblem(player.seat),
      el("span.name", name(player)),
      match.counts && el("span.muted", figuresOf(player)),
    );
  return [
    el("header", el("h1", headlineOf(match)), el("p.muted", facts.filter(Boolean).join(" · "))),
    match.how === "entered" && el("p", "The organiser entered this result. Below is what was played at the table."),
    el("section.panel", byPlace.map(drawPlayer)),
    drawCharts(match),
    el("section.panel.stack", el("h2", "Timeline"), drawTimeline(match.timeline)),
  ];
}

/** Whichever of life and score moved; failing both, the one that the game keeps. */
function drawCharts({ timeline, players }) {
  const figures = timeline.filter((moment) => moment.kind === "figures");
  if (!figures.length) return null;
  const seats = players.map((player) => player.seat);
  const moved = Object.keys(FIGURES).filter((key) => new Set(figures.map((f) => JSON.stringify(f[key]))).size > 1);
  const usual = figures[0].life[seats[0]] == null ? "score" : "life";
  const width = byId("main").clientWidth - CHART_MARGINS;
  return (moved.length ? moved : [usual]).map((key) => {
    const points = figures.map((moment) => ({ seq: moment.seq, values: moment[key] }));
    points.push({ ...points.at(-1), seq: timeline.at(-1).seq });
    return el("section.panel.stack", el("h2", FIGURES[key]), drawChart(points, seats, FIGURES[key], width));
  });
}

function drawTimeline(timeline) {
  const told = timeline.filter((moment) => moment.text || moment.kind === "gap");
  if (!told.length) return nothing("The hub heard only this match’s result.");
  const elapsed = (at) => {
    const seconds = Math.max(Math.round(at - timeline[0].at), 0);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  const drawMoment = ({ at, kind, text }) =>
    el("li", { "data-kind": kind }, el("time.muted", elapsed(at)), el("span", text ?? GAP));
  return el("ol.list.timeline", told.map(drawMoment));
}

const match = await load();
fill(byId("main"), el("a", { href: `/${match.tournament ? `?tournament=${match.tournament}` : ""}#results` }, "← The event"), match.error ? nothing(match.error.message) : drawMatch(match));
