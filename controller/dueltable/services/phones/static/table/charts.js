// The league's charts, as plain SVG.

import { el, svg } from "/shared/dom.js";

export const day = (date) => new Date(`${date}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });

/** The leaders' ratings, match by match. It is drawn at its width in pixels, so its text keeps its size. */
export function ratingChart(league, width) {
  const players = league.players.filter((player) => player.history);
  const ratings = players.flatMap((player) => player.history.map(([, rating]) => rating));
  const [least, most] = [Math.min(...ratings) - 1, Math.max(...ratings) + 1];
  const step = [10, 20, 50, 100, 200, 500].find((size) => (most - least) / size <= 5) ?? 1000;
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const height = Math.max(200, Math.round(width * 0.45));
  const [left, right, top, bottom] = [42, width - 6, 8, height - 26];
  const x = (match) => left + ((right - left) * match) / league.matches;
  const y = (rating) => bottom - ((bottom - top) * (rating - low)) / (high - low);
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, n) => low + n * step);
  const lines = players.map(({ name, history, rating }, n) =>
    svg("g", { class: `colour-${n}` },
      svg("title", {}, name),
      svg("polyline", { points: [...history, [league.matches, rating]].map(([m, r]) => `${x(m)},${y(r)}`).join(" ") }),
      svg("circle", { cx: right, cy: y(rating), r: 4 })));
  return [
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The leaders' ratings, match by match" },
      levels.flatMap((level) => [
        svg("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
        svg("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, level),
      ]),
      svg("text", { x: left, y: height - 4 }, day(league.first_date)),
      svg("text", { x: right, y: height - 4, "text-anchor": "end" }, day(league.last_date)),
      lines.reverse()),
    el("ul.legend", players.map(({ name }, n) => el("li", { class: `colour-${n}` }, el("bdi", name)))),
  ];
}

export function winBars(league) {
  return league.players.filter((player) => player.history).map(({ name, played, won }, n) => {
    const share = `${Math.round((100 * won) / played)}%`;
    const bar = svg("svg", { height: 14, "aria-hidden": true },
      svg("rect", { class: "whole", width: "100%", height: 14, rx: 4 }),
      svg("rect", { width: share, height: 14, rx: 4 }));
    return el("div.bar", { class: `colour-${n}` }, el("bdi", name), bar, el("span", share));
  });
}
