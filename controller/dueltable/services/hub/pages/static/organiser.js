// The organiser's page.

import { byId, el, redraw } from "/shared/dom.js";
import { post } from "/shared/live.js";
import { drawBoards } from "./boards.js";
import { act, actAndClose, button, confirmFirst, desk, onSubmit, tell, useToken } from "./desk.js";
import { drawPlayers, prepareForms } from "./entries.js";
import { drawHeading, drawTabs, followEvent, nothing, showTab, timeOfDay } from "./event.js";
import { drawMatch, drawStandings } from "./lists.js";
import { mendMatch, mendTable } from "./mending.js";

const VIEWS = { players: "Players", tournament: "Tournament", matches: "Matches", "walk-up": "Walk-up", log: "Log" };
const HOW = { time: "on time", entered: "entered", "no-show": "no-show", "drop-out": "drop-out" };
let alarms = [];
let speaker;

function draw(event = desk.event) {
  if (!(desk.event = event)) return;
  const { organiser } = event.hello;
  byId("login").hidden = organiser;
  byId("desk").hidden = !organiser;
  if (!organiser) return byId("dialog").close();
  const { tournament } = event.event;
  byId("begin").hidden = Boolean(tournament?.running);
  redraw(byId("heading"), event.event, drawHeading);
  redraw(byId("controls"), event.event, drawControls);
  redraw(byId("notices"), event.notices, drawNotices);
  redraw(byId("flags"), event.flags, (flags) => flags.map(drawFlag));
  drawBoards(byId("tables"), event, ({ id }) => [id, event.health[id]], drawHealth);
  redraw(byId("tabs"), [VIEWS, showTab(VIEWS)], drawTabs);
  redraw(byId("players"), event.players, drawPlayers);
  redraw(byId("standings"), [event.standings, tournament?.format], drawLeague);
  redraw(byId("matches"), [event.schedule, event.fixtures], drawMatches);
  redraw(byId("queue"), event.schedule.filter((match) => match.game), (queue) => matchList("The queue", queue));
  redraw(byId("log"), event.log, drawLog);
}

function drawControls({ tournament, paused }) {
  const stop = () => confirmFirst("No more of its matches are played. The standings stay.", "Stop it", () => actAndClose({ do: "stop" }));
  return [
    button(paused ? "End the break" : "Take a break", () => act({ do: "pause", paused: !paused }), paused ? "primary" : ""),
    tournament?.running && button("Stop the tournament", stop),
    el("a", { href: "/", target: "_blank" }, "Crowd’s page"),
    button("Log out", () => useToken("")),
  ];
}

function drawNotices(notices) {
  const loud = notices.filter((notice) => notice.loud).map((notice) => notice.text);
  if (loud.some((text) => !alarms.includes(text))) beep();
  alarms = loud;
  document.title = loud.length ? `(${loud.length}) ⚠ Organiser` : "Organiser";
  return notices.map(({ table, loud, text }) =>
    el("div.banner.row", { class: loud ? "alarm" : "" }, el("span.name", text), table && button(`Table ${table}`, () => mendTable(table))),
  );
}

/** Browsers allow sound only once the page has been touched. */
function beep() {
  if (!speaker) return;
  const [tone, volume] = [new OscillatorNode(speaker, { frequency: 880 }), new GainNode(speaker, { gain: 0.2 })];
  tone.connect(volume).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.4);
}

const drawFlag = ({ text, remedies }) =>
  el("div.banner.row.wrap.flag", el("span.name", text), remedies.map(([label, action]) => button(label, () => act(action))));

function drawHealth([id, health]) {
  if (!health) return null;
  const sensors = Object.entries(health.sensors);
  const sound = sensors.filter(([, condition]) => condition === "ok").length;
  const lamp = ([sensor, condition]) => el("i.lamp", { class: condition === "ok" ? "" : "bad", title: `${sensor}: ${condition}` });
  return [
    health.faults.map((fault) => el("p.problem", fault)),
    el(
      "div.row",
      health.closed && el("b.badge", "Closed"),
      el("span.name.muted", el("span.lamps", sensors.map(lamp)), sensors.length ? `${sound} of ${sensors.length} sensors` : "No sensors"),
      button("Manage", () => mendTable(id)),
    ),
  ];
}

function drawLeague(league) {
  const links = (what) => [`${what}: `, ["csv", "json"].map((form) => {
    const file = `${what.toLowerCase()}.${form}`;
    return [el("a", { href: `/api/${file}`, download: file }, form.toUpperCase()), " "];
  })];
  return [el("header.row.wrap", el("h2.name", "Standings"), ["Standings", "Results"].map((what) => el("span.muted", links(what)))), drawStandings(league)];
}

function drawMatches([schedule, played]) {
  return [matchList("To play", schedule), matchList("Played", [...played].reverse())].map((list) => el("div.panel.stack", list));
}

function matchList(title, matches) {
  const drawRow = (match) => drawMatch(match, { extra: [match.how && drawVerdict(match), button("Change", () => mendMatch(match))] });
  return [el("h2", title), matches.length ? el("ul.list", matches.map(drawRow)) : nothing("None.")];
}

function drawVerdict({ players, how, match }) {
  const winners = players.filter((player) => player.won).map((player) => player.name).join(" & ");
  const nobody = ["no-show", "drop-out"].includes(how) ? "Nobody" : "Draw";
  const words = `${winners || nobody}${HOW[how] ? ` (${HOW[how]})` : ""}`;
  return match && how !== "entered" ? el("a", { href: `/match/${encodeURIComponent(match)}`, target: "_blank" }, words) : el("span", words);
}

function drawLog(log) {
  const drawLine = ({ at, who, text }) => el("li.row", el("time.muted", timeOfDay(at)), el("span.name", text), el("span.muted", who));
  return [el("h2", "Latest first"), el("ol.list", log.map(drawLine))];
}

onSubmit(byId("login"), async ({ password }, form) => {
  const reply = await post("/api/login", { password: password.value });
  tell(reply, form);
  form.reset();
  if (reply.ok) useToken(reply.token);
});
addEventListener("hashchange", () => draw());
addEventListener("click", () => (speaker ??= new AudioContext()), { once: true });
await prepareForms();
desk.reconnect = followEvent(draw, () => ({ token: desk.token }));
