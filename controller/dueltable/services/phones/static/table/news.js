// Staleness, warnings and announcements.

import { byId, el, redraw } from "/shared/dom.js";

const TOAST_MS = 7000;
const announced = new Set();
let linked = true;
let match;
let tableProblem = null;

export function showLink(up) {
  linked = up;
  showStale();
}

export function showNews({ view, stale, problem, notices }, ownSeat) {
  tableProblem = stale;
  if (view?.match !== match) byId("toasts").replaceChildren();
  match = view?.match;
  showStale();
  const warnings = [problem, ...(view?.warnings ?? [])].filter(Boolean);
  redraw(byId("warnings"), warnings, () => warnings.map((words) => el("p.banner", words)));
  for (const { id, text, seat = ownSeat } of notices) {
    if (!announced.has(id) && seat === ownSeat) toast(text);
    announced.add(id);
  }
}

function showStale() {
  const reason = linked ? tableProblem : "No connection to the table. Trying again…";
  redraw(byId("stale"), reason, () => reason && `NOT LIVE. ${reason}`);
  byId("main").classList.toggle("stale", Boolean(reason));
  byId("main").inert = byId("tiles").inert = byId("corrections").inert = Boolean(reason);
}

export function toast(words, kind = "") {
  const toasts = byId("toasts");
  const note = el("p.toast", { class: kind }, words);
  toasts.append(note);
  while (toasts.children.length > 2) toasts.firstChild.remove();
  setTimeout(() => note.remove(), TOAST_MS);
}
