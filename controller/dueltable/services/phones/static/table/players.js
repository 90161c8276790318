// Each player's standing, with discs where the game has them.

import { el } from "/shared/dom.js";
import { emblem, sideClasses } from "./teams.js";
import { hasTiles } from "./tiles.js";

const MOST_PIPS = 12;

export function drawPlayers(view, seat) {
  const keepsScore = view.players.some((player) => player.score);
  const ownFirst = [...view.players].sort((a, b) => (b.seat === seat) - (a.seat === seat));
  return ownFirst.map((player) => {
    const tags = [player.seat === seat && "you", player.bot && "bot", player.out && "out"];
    if (player.team != null) tags.push(`team ${player.team}`);
    const state = `${view.turn?.seat === player.seat ? "acting" : ""} ${player.out ? "out" : ""}`;
    // The tiles already say all that there is to say of a plain disc.
    const discs = (player.discs ?? [])
      .filter((disc) => disc.status !== "waiting")
      .filter((disc) => !(seat && hasTiles(view)) || disc.name !== disc.id || disc.items?.length);
    return el(
      "section.panel.player",
      { class: `${sideClasses(player.seat)} ${state}` },
      el(
        "div.row",
        emblem(player.seat),
        el("h2", el("bdi", player.name), tags.map((tag) => tag && el("span.tag", tag))),
        player.life != null && figure(player.life, "life"),
        keepsScore && figure(player.score, "score"),
      ),
      player.summary && el("p.muted", player.summary),
      drawItems(player.items),
      discs.length > 0 && el("ul.discs", discs.map((disc) => drawDisc(disc, view.turn))),
    );
  });
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const figure = (value, label) => el("p.figure", el("strong", value), el("small", label));

function drawDisc(disc, turn) {
  const acting = turn?.disc === disc.id;
  const onTable = disc.status === "table";
  let state = onTable ? (disc.ready ? "ready" : "used") : disc.status;
  if (acting && onTable) state = "acting";
  const most = Math.max(disc.max_life ?? 0, disc.life);
  const pips = most <= MOST_PIPS && Array.from({ length: most }, (_, n) => el(n < disc.life ? "i.full" : "i"));
  return el(
    "li.disc",
    { class: state },
    el("div.row", el("strong", disc.id), el("b", { "aria-label": `${disc.life} life` }, disc.life)),
    el("div.pips", pips),
    disc.name !== disc.id && el("span", disc.name),
    el("small", acting && onTable ? `${count(turn.moves, "move")}, ${count(turn.attacks, "attack")}` : state),
    drawItems(disc.items ?? (disc.item && [disc.item])),
  );
}

function drawItems(items) {
  return items?.length > 0 && el("p.items", items.map((item) => el("span.tag", item.name ?? item)));
}
