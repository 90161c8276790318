// A seat's choices, as buttons.

import { el } from "/shared/dom.js";

// A question that changes under a thumb must not be answered by the tap meant for the last one.
const GUARD_MS = 300;
const SHORT_LABEL = 14;
let lastTexts = [];

/** Those that the match waits for come first. */
export function promptsFor(view, seat) {
  const all = [...view.prompts, ...(view.second_thoughts ?? [])];
  const mine = all.filter((p) => p.seat === seat || (p.anyone && !view.correcting));
  return mine.sort((a, b) => isOptional(a) - isOptional(b) || (b.seat === seat) - (a.seat === seat));
}

export const isOptional = (prompt) => Boolean(prompt.optional || prompt.aside);

/** `send(command)` resolves when the table has answered, or has failed to. */
export function drawPrompts(prompts, send) {
  const drawn = prompts.map((prompt) => drawPrompt(prompt, send, !lastTexts.includes(prompt.text)));
  lastTexts = prompts.map((prompt) => prompt.text);
  return drawn;
}

function drawPrompt(prompt, send, isNew) {
  async function pick(button, command) {
    button.classList.add("picked");
    buttons.disabled = true;
    await send(command);
    button.classList.remove("picked");
    buttons.disabled = false;
  }

  function button(kind, command, ...label) {
    return el(`button.${kind}`, { type: "button", onclick: (e) => pick(e.currentTarget, command) }, label);
  }

  // The Table menu is used at the panel alone.
  const choices = prompt.choices.filter(({ command }) => !["table-menu", "shut-down"].includes(command.do));
  const short = choices.every((choice) => !choice.detail && choice.label.length <= SHORT_LABEL);
  const buttons = el(
    "fieldset.choices",
    { class: short ? "short" : "", disabled: isNew },
    choices.map(({ button: key, label, detail, command }) =>
      button(/^\d/.test(key) ? "choice" : `choice.named.${key}`, command, el("strong", label), detail && el("span", detail)),
    ),
    prompt.follow_up && button("back", { do: "back", prompt: prompt.id }, "‹ Back"),
  );
  if (isNew) setTimeout(() => (buttons.disabled = false), GUARD_MS);
  return el(
    "section.panel.stack.prompt",
    { class: isOptional(prompt) ? "optional" : "", "data-prompt": prompt.id },
    el("div", el("h2", prompt.text), prompt.detail && el("p.muted", prompt.detail)),
    buttons,
  );
}
