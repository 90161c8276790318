// The crowd's page. On a projector nobody scrolls, so long lists turn their own pages.

import { byId, el, redraw } from "/shared/dom.js";
import { drawBoards } from "./boards.js";
import { drawBracket, fitBracket } from "./bracket.js";
import { drawHeading, drawTabs, followEvent, kept, showTab, versus } from "./event.js";
import { drawResults, drawSchedule, drawStandings, plays } from "./lists.js";

const PAGE_MS = 8000;
const LEFT_ALONE_MS = 20000;
const projector = matchMedia("(min-width: 1000px)");
const frameOf = (id) => byId(id).querySelector(".window");
let latest, fitted;
let me = Number(kept("player")) || null;
let touchedAt = -Infinity;

function draw(event = latest) {
  if (!(latest = event)) return;
  const { standings, schedule, bracket } = event;
  const views = { overview: "Overview", next: "Who plays where", standings: "Standings" };
  Object.assign(views, bracket.length && { bracket: "Bracket" }, { tables: "Tables", results: "Results" });
  const overview = ["tables", "next", standings.length ? "standings" : "results"];
  const view = showTab(views, (chosen) => (chosen === "overview" ? overview : [chosen]));
  byId("main").dataset.showing = view;
  redraw(byId("heading"), event.event, drawHeading);
  redraw(byId("tabs"), [views, view], drawTabs);
  drawBoards(frameOf("tables"), event);
  redraw(frameOf("next"), [schedule, me], drawSchedule);
  redraw(frameOf("standings"), [standings, event.event.tournament?.format, me], drawStandings);
  redraw(frameOf("bracket"), [bracket, me], drawBracket);
  redraw(frameOf("results"), event.recent, drawResults);
  drawFinder(event);
  if (view === "bracket" && projector.matches && fitted !== frameOf("bracket").firstChild) {
    fitted = frameOf("bracket").firstChild;
    fitBracket(frameOf("bracket"));
  }
}

function drawFinder({ standings, schedule }) {
  const queued = schedule.flatMap((match) => match.players.map(({ id, name }) => [id, name]));
  const everyone = [...new Map([...standings.map((row) => [row.player, row.name]), ...queued])];
  everyone.sort(([, a], [, b]) => a.localeCompare(b));
  byId("finder").hidden = !everyone.length;
  redraw(byId("me"), everyone, () => [
    el("option", { value: "" }, "Find your match"),
    everyone.map(([id, name]) => el("option", { value: id, selected: id === me }, name)),
  ]);
  const known = everyone.some(([id]) => id === me);
  redraw(byId("mine"), known && [me, schedule.find((match) => plays(match, me))], drawOwnMatch);
}

function drawOwnMatch(own) {
  if (!own) return null;
  const [, match] = own;
  if (!match) return "You have no match just now.";
  const where = { offered: `Go to table ${match.table}`, playing: `Playing at table ${match.table}` };
  return [el("b", where[match.status] ?? "Waiting for a table"), ": ", versus(match.players)];
}

function turnPages() {
  if (!projector.matches || performance.now() - touchedAt < LEFT_ALONE_MS) return;
  for (const frame of document.querySelectorAll(".window")) {
    const atTheEnd = frame.scrollTop + frame.clientHeight >= frame.scrollHeight - 2;
    frame.scrollTo({ top: atTheEnd ? 0 : frame.scrollTop + 0.85 * frame.clientHeight, behavior: "smooth" });
  }
}

byId("me").addEventListener("change", ({ target }) => {
  me = Number(kept("player", target.value)) || null;
  draw();
});
for (const touch of ["pointerdown", "wheel", "keydown"]) {
  addEventListener(touch, () => (touchedAt = performance.now()), { passive: true });
}
for (const change of ["hashchange", "resize"]) {
  addEventListener(change, () => {
    fitted = null;
    draw();
  });
}
// A hub that only this machine can see has no code to show.
byId("qr").decode().then(() => (byId("qr").hidden = false), () => {});
setInterval(turnPages, PAGE_MS);
followEvent(draw);
