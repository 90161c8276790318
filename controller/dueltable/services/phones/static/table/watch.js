// The spectators' page.

import { byId, el, emblem, redraw } from "/shared/dom.js";
import { follow } from "/shared/live.js";
import { drawBoard, drawWaiting } from "./board.js";
import { drawHelp, followHelp } from "./help.js";
import { recall } from "./memory.js";
import { showLink, showNews } from "./news.js";
import { drawSeated } from "./place.js";
import { followTeams } from "./teams.js";

let wasOver;

export function watch() {
  redraw(byId("header"), "Duel Table", heading);
  follow("/api/live", { onPicture, onLink: showLink });
}

function onPicture(picture) {
  showNews(picture);
  const { view } = picture;
  if (!view) return;
  followTeams(view);
  redraw(byId("header"), view.title ?? "Duel Table", heading);
  redraw(byId("place"), !view.match, (empty) =>
    empty && el("section.panel.stack", el("h2", "No match yet"), el("p.muted", "To play, scan a seat’s code on the table’s screen.")),
  );
  redraw(byId("prompts"), view, drawWaiting);
  redraw(byId("seated"), !view.match || view.over ? view : null, (lobby) => lobby && drawSeated(lobby));
  if (view.over && !wasOver) scrollTo({ top: 0 });
  wasOver = view.over;
  followHelp(view.game, () => drawHelp(view));
  drawHelp(view);
  drawBoard(view, null);
}

function heading(title) {
  const seat = recall("seat");
  // The way back for a player who closed the tab.
  const wayBack = /^[A-Z]$/.test(seat) && el("a.way-back", { href: `/seat/${seat}` }, emblem(seat), "Back to my seat");
  return [el("div.who", el("h1", title), el("p.muted", "Watching")), wayBack];
}
