// The crowd's page. On a projector nobody scrolls, so long lists turn their own pages.

import { byId, redraw } from "/shared/dom.js";
import { drawBoards } from "./boards.js";
import { drawBracket, fitBracket } from "./bracket.js";
import { chosenTournament, drawHeading, drawTabs, followEvent, kept, showTab } from "./event.js";
import { drawFinder } from "./finder.js";
import { drawResults, drawSchedule, drawStandings } from "./lists.js";

const PAGE_MS = 8000;
const LEFT_ALONE_MS = 20000;
const projector = matchMedia("(min-width: 1000px)");
const frameOf = (id) => byId(id).querySelector(".window");
let latest, fitted;
let wantsResults = location.hash === "#results";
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
  const found = drawFinder(event, me);
  drawBoards(frameOf("tables"), event);
  redraw(frameOf("next"), [schedule, found, event.event.paused], drawSchedule);
  redraw(frameOf("standings"), [standings, event.event.tournament?.format, found], drawStandings);
  const bracketPage = Math.round(frameOf("bracket").scrollTop / frameOf("bracket").clientHeight);
  redraw(frameOf("bracket"), [bracket, found, projector.matches], drawBracket);
  if (event.results) redraw(frameOf("results"), [event.results, found], drawResults);
  if (wantsResults === byId("results").hidden) {
    wantsResults = !wantsResults;
    reconnect();
  }
  if (view === "bracket" && projector.matches && fitted !== frameOf("bracket").firstChild) {
    fitted = frameOf("bracket").firstChild;
    fitBracket(frameOf("bracket"));
    frameOf("bracket").scrollTop = bracketPage * frameOf("bracket").clientHeight;
  }
}

function turnPages() {
  if (!projector.matches || performance.now() - touchedAt < LEFT_ALONE_MS) return;
  for (const frame of document.querySelectorAll(".window")) {
    const atTheEnd = frame.scrollTop + frame.clientHeight >= frame.scrollHeight - 2;
    const step = frame.querySelector(".paged") ? 1 : 0.85;
    frame.scrollTo({ top: atTheEnd ? 0 : frame.scrollTop + step * frame.clientHeight, behavior: "smooth" });
  }
}

byId("me").addEventListener("change", ({ target }) => {
  me = Number(kept("player", target.value)) || null;
  draw();
});
for (const touch of ["pointerdown", "wheel", "keydown"]) {
  addEventListener(touch, () => (touchedAt = performance.now()), { passive: true });
}
function layOut() {
  fitted = null;
  draw();
}
addEventListener("hashchange", layOut);
addEventListener("resize", layOut);
new ResizeObserver(() => requestAnimationFrame(layOut)).observe(byId("main"));
// A hub that only this machine can see has no code to show.
byId("qr").decode().then(() => (byId("qr").hidden = false), () => {});
setInterval(turnPages, PAGE_MS);
const reconnect = followEvent(draw, () => ({ ...chosenTournament(), ...(wantsResults && { results: true }) }));
