// A player's phone. Its key, which it makes up and keeps, is how the table knows it again.

import { byId, el, redraw } from "/shared/dom.js";
import { follow, post, randomId } from "/shared/live.js";
import { drawBoard, drawWaiting } from "./board.js";
import { recall, remember } from "./memory.js";
import { showLink, showNews, toast } from "./news.js";
import { drawPlace } from "./place.js";
import { drawPrompts, isOptional, promptsFor } from "./prompts.js";
import { emblem, followTeams, sideClasses } from "./teams.js";
import { drawTiles } from "./tiles.js";

const TRIES = 3;
const RETRY_MS = 400;
const TOO_LATE = "The table had moved on, so that tap did nothing.";

export function playSeat(seat) {
  const key = recall("key") ?? randomId();
  let picture = null;
  let code = location.hash.slice(1);
  let refusal = null;
  let joining = false;
  let lastQuestion;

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

  async function ask(path, body) {
    const token = picture.you.token ?? (await join());
    if (!token) return;
    const answer = await persist(path, body, token);
    if (!answer.ok) toast(answer.error.code === "prompt-closed" ? TOO_LATE : answer.error.message, "refused");
    return answer.ok;
  }

  const send = (command) => ask("/api/command", { ...command, id: randomId() });
  const actions = { join, replace: () => join({ replace: true }), rename: (name) => ask("/api/name", { name }) };

  function leave() {
    if (confirm(`Give up seat ${seat}? Its code goes back on the table’s screen.`)) ask("/api/leave", {});
  }

  function draw() {
    if (!picture?.view) return;
    const { view, you } = picture;
    const { standing } = you;
    const inLobby = !view.match || view.over;
    const playing = standing === "playing";
    const name = playing ? view.players.find((player) => player.seat === seat)?.name : you.name;
    const choosesMatch = inLobby && !view.correcting && ["waiting", "offered"].includes(standing);
    const prompts = playing ? promptsFor(view, seat) : choosesMatch ? view.prompts : [];
    const question = playing ? prompts.find((prompt) => !isOptional(prompt))?.text : undefined;
    const asked = question !== undefined;
    const waiting = !asked && [view.prompts, view.waiting, view.over];

    followTeams(view);
    drawTiles(view, playing && ((disc) => send({ do: "touch", disc })));
    drawHeader(seat, name, inLobby ? "Lobby" : view.title, asked);
    const place = { seat, standing, name, refusal, inLobby };
    redraw(byId("place"), !joining && place, (shown) => shown && drawPlace(place, actions));
    redraw(byId("prompts"), [prompts, waiting], () => [waiting && drawWaiting(view, playing && seat), drawPrompts(prompts, send)]);
    drawBoard(view, playing || (view.over && standing === "offered") ? seat : null);
    redraw(byId("footer"), Boolean(you.token), (seated) => seated && el("button.quiet", { onclick: leave }, "Give up this seat"));
    if (asked && question !== lastQuestion) scrollTo({ top: 0 });
    if (asked && lastQuestion === undefined) buzz();
    lastQuestion = question;
  }

  function onPicture(latest) {
    if (latest.you?.standing !== picture?.you?.standing && latest.you?.token) refusal = null;
    picture = latest;
    showNews(picture);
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
