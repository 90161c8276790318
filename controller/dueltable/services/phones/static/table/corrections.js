// Putting a slip right. The table decides whether another player must agree.

import { el } from "/shared/dom.js";

/** Always at the foot of the screen, so that it is found without scrolling. */
export function drawCorrections({ canUndo, over, waiting, menu }, send) {
  const button = (label, command, disabled) => el("button", { type: "button", disabled, onclick: () => send(command) }, label);
  return [
    button(over ? "↶ Undo the ending" : "↶ Undo", { do: "undo" }, !canUndo || waiting),
    menu ? button("Close", { do: "back", all: true, prompt: menu }) : !over && button("Corrections", { do: "corrections" }, waiting),
  ];
}

export function drawOwnRequest({ text, detail }, send) {
  return el(
    "section.panel.stack.prompt.optional",
    el("div", el("h2", "Waiting for another player to agree"), el("p.muted", [text, detail].filter(Boolean).join(": "))),
    el("button", { type: "button", onclick: () => send({ do: "refuse" }) }, "Withdraw the request"),
  );
}
