// The field for a player's name. It is made once, so that nothing at the table interrupts typing.

import { byId, el, redraw } from "/shared/dom.js";

export function nameField(seat, rename) {
  let stored = "";
  let saving = Promise.resolve();
  const input = el("input", { name: "name", maxlength: 40, placeholder: "Your name", "aria-label": "Your name", autocomplete: "given-name", list: "regulars", enterkeyhint: "done" });
  const regulars = el("datalist", { id: "regulars" });
  const onsubmit = (event) => {
    event.preventDefault();
    input.blur();
  };
  const form = el("form.panel.stack", { onsubmit, hidden: true }, el("h2", `Seat ${seat} is yours`), el("div.row", input, el("button", "Save")), regulars);
  // Also on leaving the field, since many go straight from typing to choosing a game.
  input.addEventListener("change", () => (saving = rename(input.value)));
  byId("name").append(form);

  return {
    /** A name that has been typed and not taken stays on the page, even when a match has begun. */
    show(wanted, name, known = []) {
      redraw(regulars, known, () => known.map((value) => el("option", { value })));
      const typed = input.value.trim() !== stored;
      if (!typed || input.value.trim() === name) input.value = stored = name;
      form.hidden = !wanted && input.value.trim() === stored;
    },
    saved: () => saving,
  };
}
