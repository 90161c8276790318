// A box of names, typed, pasted or read from a file, and the organiser's review of it.

import { el, fill } from "/shared/dom.js";
import { button, onSubmit, readNames } from "./desk.js";

const UNREAD = { names: [], warnings: [], columns: [] };

/** Calls `enter` with the names, once the organiser has seen whatever the hub doubts. */
export function onNames(form, enter) {
  const { names: box, file } = form.elements;
  const panel = form.querySelector(".review");
  let shown = UNREAD;
  const lines = () => box.value.split("\n").map((line) => line.trim()).filter(Boolean);
  // A name that a warning quotes may be typed back in, and is then taken as it is.
  const reviewed = (line) => shown.names.includes(line) || shown.warnings.some((text) => text.includes(`"${line}"`));

  /** `merge` gives the box's lines for the names that were read. */
  async function read(body, source, merge, column) {
    const reply = await readNames(body, { file: source, ...(column && { column }) }, form);
    if (!reply) return null;
    const names = merge(reply.names);
    const choose = ({ label, sample }) =>
      button([el("b", label), el("span.muted", sample.join(", "))], () => read(body, source, merge, label), label === column ? "chosen" : "");
    const asking = !reply.names.length;
    shown = asking && reply.columns.length ? UNREAD : { ...reply, names };
    if (!asking || body instanceof Blob) box.value = names.join("\n");
    const count = `${names.length} name${names.length === 1 ? "" : "s"}`;
    const advice = asking ? "No names are taken from this list yet." : `Check the ${count} in the box and correct them there if need be. Then press the button below.`;
    const doubts = reply.warnings.length + reply.columns.length > 0;
    fill(panel, doubts ? [el("b", advice), el("ul", reply.warnings.map((text) => el("li", text))), reply.columns.map(choose)] : []);
    if (doubts) form.scrollIntoView({ block: "nearest" });
    return doubts ? null : names;
  }

  function readTyped() {
    const all = lines();
    const known = all.filter(reviewed);
    const fresh = all.filter((line) => !reviewed(line));
    if (!known.length) return read(box.value, "The list", (names) => names);
    if (!fresh.length) return all;
    const inPlace = (names) => all.map((line) => (fresh.includes(line) ? names[fresh.indexOf(line)] : line));
    return read(fresh.join("\n"), "The list", (names) => (names.length === fresh.length ? inPlace(names) : [...known, ...names]));
  }

  file?.addEventListener("change", async () => {
    const [chosen] = file.files;
    if (!chosen) return;
    const typed = lines().filter((line) => !shown.names.includes(line));
    await read(new Blob([await chosen.arrayBuffer()]), chosen.name, (names) => [...typed, ...names]);
    shown = { ...shown, names: shown.names.filter((name) => !typed.includes(name)) };
    file.value = "";
  });
  // The second half of a double click must not accept a review that nobody has read.
  form.querySelector("button.primary").addEventListener("click", (click) => click.detail > 1 && click.preventDefault());
  onSubmit(form, async () => {
    const names = await readTyped();
    if (!names || !(await enter(names))) return;
    box.value = "";
    shown = UNREAD;
    fill(panel, []);
  });
}
