// The organiser's page.

import { byId, el, redraw } from "/shared/dom.js";
import { post } from "/shared/live.js";
import { drawBoards } from "./boards.js";
import { act, actAndClose, button, confirmFirst, desk, onSubmit, send, tell, useToken } from "./desk.js";
import { drawPlayers, offerTopCut, prepareForms } from "./entries.js";
import { chosenTournament, drawHeading, drawTabs, followEvent, nothing, showTab, timeOfDay } from "./event.js";
import { drawMatch, drawStandings } from "./lists.js";
import { mendMatch, mendTable } from "./mending.js";

const VIEWS = { players: "Players", tournament: "Tournament", matches: "Matches", "walk-up": "Walk-up", log: "Log" };
let alarms = [];
let speaker;

function draw(event = desk.event) {
  if (!(desk.event = event)) return;
  const { organiser } = event.hello;
  byId("login").hidden = organiser;
  byId("desk").hidden = !organiser;
  if (!organiser) return byId("dialog").close();
  const { tournament, tournaments, paused } = event.event;
  byId("begin").hidden = tournaments.some((each) => each.running);
  offerTopCut(tournament);
  raiseAlarms(event);
  redraw(byId("latest"), event.steps[0], (step) => step && drawStep(step));
  redraw(byId("steps"), event.steps, drawSteps);
  redraw(byId("heading"), event.event, drawHeading);
  redraw(byId("controls"), event.event, drawControls);
  redraw(byId("notices"), event.notices, drawNotices);
  redraw(byId("flags"), event.flags, (flags) => flags.map(drawFlag));
  drawBoards(byId("tables"), event, ({ id }) => [id, event.health[id]], drawHealth);
  redraw(byId("tabs"), [VIEWS, showTab(VIEWS)], drawTabs);
  redraw(byId("players"), event.players, drawPlayers);
  redraw(byId("standings"), [event.standings, event.event], drawLeague);
  redraw(byId("matches"), [event.schedule, event.results, paused], drawMatches);
  redraw(byId("queue"), [event.schedule.filter((match) => match.game), paused], (queue) => matchList("The queue", ...queue));
  redraw(byId("log"), event.log, drawLog);
}

function drawControls({ tournaments, paused }) {
  const running = tournaments.findLast((tournament) => tournament.running);
  const stop = () =>
    confirmFirst(`No more matches of ${running.title} are begun. The standings stay.`, "Stop it", () => actAndClose({ do: "stop" }));
  return [
    button(paused ? "End the break" : "Take a break", () => act({ do: "pause", paused: !paused }), paused ? "primary" : ""),
    running && button("Stop the tournament", stop),
    el("a", { href: "/", target: "_blank" }, "Crowd’s page"),
    button("Log out", async () => (await send("/api/logout", {})) && useToken("")),
  ];
}

function drawStep({ id, text, undone }) {
  const undo = button(undone ? "Redo" : "Undo", () => act({ do: "undo", step: id }));
  return [el("span.name", undone && el("b", "Undone: "), text), undo];
}

function drawSteps(steps) {
  return [el("h2", "Your actions"), steps.length ? el("ol.list", steps.map((step) => el("li.row", drawStep(step)))) : nothing("None yet.")];
}

function raiseAlarms({ notices, flags }) {
  const loud = [...notices.filter((notice) => notice.loud).map((notice) => notice.text), ...flags.map((flag) => flag.key)];
  if (loud.some((text) => !alarms.includes(text))) beep();
  alarms = loud;
  document.title = loud.length ? `(${loud.length}) ⚠ Organiser` : "Organiser";
}

function drawNotices(notices) {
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

function drawLeague([rows, { tournament, tournaments }]) {
  const link = (file, query, label) => [el("a", { href: `/api/${file}${query}`, download: file }, label), " "];
  const links = (whose, query) =>
    el("p.muted", `${whose}: `, ["standings", "results"].map((what) =>
      el("span.export", what, " ", link(`${what}.csv`, query, "CSV"), link(`${what}.json`, query, "JSON"))));
  return [
    el("h2", "Standings"),
    drawStandings([rows, tournament?.format]),
    tournaments.length > 1 && links(tournament.title, `?tournament=${tournament.id}`),
    links("The whole event", ""),
  ];
}

function drawMatches([schedule, played, paused]) {
  return [matchList("To play", schedule, paused), matchList("Played", played)].map((list) => el("div.panel.stack", list));
}

function matchList(title, matches, paused) {
  const drawRow = (match) => drawMatch(match, { paused, extra: match.id && match.how !== "bye" && button("Change", () => mendMatch(match)) });
  return [el("h2", title), matches.length ? el("ul.list", matches.map(drawRow)) : nothing("None.")];
}

function drawLog(log) {
  const drawLine = ({ at, who, text }) => el("li.row", el("time.muted", timeOfDay(at)), el("span.name", text), el("span.muted", who));
  return [el("h2", "Everything, latest first"), el("ol.list", log.map(drawLine))];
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
desk.reconnect = followEvent(draw, () => ({ token: desk.token, ...chosenTournament() }));
