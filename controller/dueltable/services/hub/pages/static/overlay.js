// One table's score on a transparent page, for a stream.

import { byId, el, redraw } from "/shared/dom.js";
import { bookedAt, drawSeats } from "./boards.js";
import { clock, followEvent, versus } from "./event.js";

const wanted = new URLSearchParams(location.search).get("table");

function draw({ tables, schedule }) {
  if (!wanted && tables.length !== 1) return redraw(byId("main"), tables.map(({ id }) => id), drawChoice);
  const [table] = tables;
  redraw(byId("main"), table && [table, bookedAt(schedule, table.id)], (shown) => shown && drawStrip(...shown));
}

function drawChoice(ids) {
  const link = (id) => el("a", { href: `/overlay?table=${encodeURIComponent(id)}` }, `Table ${id}`);
  return el("section.panel.stack", el("h1", ids.length ? "Which table?" : "No table has been heard yet"), ids.map(link));
}

function drawStrip(table, booked) {
  if (booked?.status === "offered") {
    return el("section.strip", el("p.caption", `Next: ${booked.label}`), el("p.panel.coming", versus(booked.players)));
  }
  if (!table.match) return null;
  const own = booked?.match === table.match ? booked : null;
  const caption = [table.title, own?.label, !table.online && "table offline"].filter(Boolean).join(" · ");
  return el(
    "section.strip",
    { class: table.online ? "" : "stale" },
    el("p.caption", caption, " ", clock(own?.deadline)),
    el("div.seats", drawSeats(table)),
    table.last && el("p.caption.cut", table.last),
  );
}

followEvent(draw, () => (wanted ? { table: wanted } : {}));
