// A player's phone. Its key, which it makes up and keeps, is how the table knows it again.

import { byId, el, redraw } from "/shared/dom.js";
import { follow, post, randomId } from "/shared/live.js";
import { drawBoard, drawWaiting } from "./board.js";
import { drawCorrections, drawOwnRequest } from "./corrections.js";
import { drawHelp, followHelp, help } from "./help.js";
import { recall, remember } from "./memory.js";
import { nameField } from "./name.js";
import { showLink, showNews, toast } from "./news.js";
import { drawPlace, drawSeated } from "./place.js";
import { choicesOf, drawPrompts, isOptional, promptsFor } from "./prompts.js";
import { emblem, followTeams, sideClasses } from "./teams.js";
import { drawTiles } from "./tiles.js";

const TRIES = 3;
const RETRY_MS = 400;
const SEATING_MS = 2000;
const TOO_LATE = "The table had moved on, so that tap did nothing.";

export function playSeat(seat) {
  const key = recall("key") ?? randomId();
  let picture = null;
  let code = location.hash.slice(1);
  let refusal = null;
  let joining = false;
  let lastQuestion, lastPlace;
  let onNextPicture = () => {};

  async function join(more = {}) {
    joining = true;
    const answer = await persist("/api/join", { seat, key, code, ...more });
    joining = false;
    refusal = answer.ok ? null : answer.error;
    if (answer.ok) remember("seat", seat);
    // A spent code leaves the address bar, so that a reload does not try it in a later match.
    if (!["confirm", "no-answer", "offline"].includes(refusal?.code)) forgetCode();
    draw();
    return answer.token;
  }

  function forgetCode() {
    code = "";
    history.replaceState(history.state, "", location.pathname);
  }

  async function ask(path, body, token = picture.you.token) {
    if (!token) return;
    const answer = await persist(path, body, token);
    if (!answer.ok) toast(answer.error.code === "prompt-closed" ? TOO_LATE : answer.error.message, "refused");
    return answer.ok;
  }

  const send = (command) => ask("/api/command", { ...command, id: randomId() }, picture.you.last_token);
  const actions = { join, replace: () => join({ replace: true }) };
  const name = nameField(seat, (typed) => ask("/api/name", { name: typed }));

  /** The lobby's choices depend on who is seated, so the seat and its name go first. */
  async function chooseInLobby({ label, command }) {
    if (!picture.you.token && !(await join())) return;
    await name.saved();
    const seated = ({ view, you }) => you.token && view.phones.includes(seat) && (view.names?.[seat] ?? "") === you.name;
    const patience = Date.now() + SEATING_MS;
    while (!seated(picture) && Date.now() < patience) {
      await new Promise((resolve) => setTimeout((onNextPicture = resolve), RETRY_MS));
    }
    const [now] = picture.view.prompts;
    const same = command.do === "back" ? { command: { ...command, prompt: now?.id } } : now && choicesOf(now).find((c) => c.label === label);
    await ask("/api/command", { ...(same?.command ?? command), id: randomId() });
  }

  function leave() {
    if (confirm(`Give up seat ${seat}? Its code goes back on the table’s screen.`)) ask("/api/leave", {});
  }

  function draw() {
    if (!picture?.view) return;
    const { view, you } = picture;
    const { standing } = you;
    const inLobby = !view.match || view.over;
    const playing = standing === "playing";
    const inMatch = playing || Boolean(you.last_token);
    const called = (playing ? view.players.find((player) => player.seat === seat)?.name : you.name) ?? "";
    const choosesMatch = inLobby && !view.correcting && !view.request && ["waiting", "offered"].includes(standing);
    const prompts = choosesMatch ? view.prompts : inMatch ? promptsFor(view, seat) : [];
    const question = choosesMatch ? undefined : prompts.find((prompt) => !isOptional(prompt))?.text;
    const asked = question !== undefined;
    const request = inMatch && view.request?.seat === seat && view.request;
    const waiting = !asked && !request && !view.corrections && [view.prompts, view.waiting, view.over];
    const declared = view.turn?.seat === seat && view.turn.declared;

    followTeams(view);
    followHelp(view.game, draw);
    drawTiles(view, playing && ((disc) => send({ do: "touch", disc })));
    drawHeader(seat, called, inLobby ? "Lobby" : view.title, asked);
    name.show(inLobby && standing === "waiting", called === `Player ${seat}` ? "" : called, view.regulars);
    const place = { seat, standing, refusal, inLobby };
    redraw(byId("place"), !joining && place, (shown) => shown && drawPlace(place, actions));
    redraw(byId("prompts"), [prompts, waiting, request, declared, help], () => [
      waiting && drawWaiting(view, playing && seat),
      request && drawOwnRequest(request, send),
      drawPrompts(prompts, declared, choosesMatch ? chooseInLobby : ({ command }) => send(command)),
    ]);
    redraw(byId("seated"), inLobby && [view.phones, view.names], (shown) => shown && drawSeated(view));
    drawHelp(view);
    drawBoard(view, inMatch ? seat : null);
    const bar = inMatch && { canUndo: view.can_undo, over: view.over, waiting: Boolean(view.request), menu: view.corrections?.id };
    redraw(byId("corrections"), bar, () => bar && drawCorrections(bar, send));
    redraw(byId("footer"), Boolean(you.token), (seated) => seated && el("button.quiet", { onclick: leave }, "Give up this seat"));
    // The result, a new question and the way back into a match are all at the top.
    const where = [standing, view.match, view.over, view.duel, Boolean(request), view.corrections?.text].join();
    if (where !== lastPlace || (asked && question !== lastQuestion)) scrollTo({ top: 0 });
    if (asked && lastQuestion === undefined) buzz();
    lastPlace = where;
    lastQuestion = question;
  }

  function onPicture(latest) {
    if (latest.you?.standing !== picture?.you?.standing && latest.you?.token) refusal = null;
    picture = latest;
    onNextPicture();
    showNews(picture, seat);
    if (code && !picture.stale && !joining && refusal?.code !== "confirm") join();
    draw();
  }

  remember("key", key);
  drawHeader(seat, "", "Connecting…", false);
  // Scanning again while the page is open changes only the part after the #.
  addEventListener("hashchange", () => {
    code = location.hash.slice(1);
    if (code) join();
  });
  follow("/api/live", { opening: () => ({ seat, key }), onPicture, onLink: showLink });
}

/** Safe to repeat: the server applies a request once, however often it arrives. */
async function persist(path, body, token) {
  for (let tries = 1; ; tries++) {
    const answer = await post(path, body, token);
    if (answer.error?.code !== "no-answer" || tries === TRIES) return answer;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function drawHeader(seat, name, title, asked) {
  document.title = `${asked ? "Your turn · " : ""}Seat ${seat} · Duel Table`;
  document.body.className = `seat ${sideClasses(seat)}`;
  redraw(byId("header"), [name, title, asked, sideClasses(seat)], () => [
    emblem(seat),
    el("div.who", el("h1", el("bdi", name || `Seat ${seat}`)), el("p.muted", title)),
    asked && el("span.turn", "Your turn"),
  ]);
}

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
}
