// Life or score through a match, as a stepped line for each player.

import { seatClasses, svg } from "/shared/dom.js";

const HEIGHT = 260;
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 44, 14, 26];

function gridLines(low, high) {
  const rough = (high - low) / 5;
  const magnitude = 10 ** Math.max(Math.floor(Math.log10(rough)), 0);
  const step = magnitude * [1, 2, 5, 10].find((factor) => factor * magnitude >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** Each point has a `seq`, and its `values` by seat. */
export function drawChart(points, seats, title, width) {
  const all = points.flatMap(({ values }) => seats.map((seat) => values[seat] ?? 0));
  const grid = gridLines(Math.min(0, ...all), Math.max(1, ...all));
  const [first, last] = [points[0].seq, points.at(-1).seq];
  const x = (seq) => LEFT + ((width - LEFT - RIGHT - 8) * (seq - first)) / Math.max(last - first, 1);
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * (value - grid[0])) / (grid.at(-1) - grid[0]);

  const drawLine = (seat, place) => {
    // Level players would hide each other's line.
    const height = ({ values }) => y(values[seat] ?? 0) + 3 * (place - (seats.length - 1) / 2);
    const steps = points.map((point) => `H${x(point.seq)}V${height(point)}`).join("");
    const final = points.at(-1).values;
    const level = seats.slice(0, place).filter((other) => final[other] === final[seat]).length;
    return svg(
      "g",
      { class: seatClasses(seat) },
      svg("path", { d: `M${LEFT} ${height(points[0])}${steps}h8` }),
      svg("text", { x: width - RIGHT + 5 + 12 * level, y: y(final[seat] ?? 0) + 5, class: "end" }, seat),
    );
  };
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": `${title} through the match`, class: "chart" },
    grid.map((value) => [
      svg("line", { x1: LEFT, x2: width - RIGHT, y1: y(value), y2: y(value) }),
      svg("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, value),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, "start"),
    svg("text", { x: width - RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, "end"),
    seats.map(drawLine),
  );
}
