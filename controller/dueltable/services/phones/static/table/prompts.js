// A seat's choices, as buttons.

import { DOUBLE_TAP_MS, el } from "/shared/dom.js";
import { drawTerms } from "./help.js";
import { hasTiles } from "./tiles.js";

const AT_THE_PANEL = ["table-menu", "shut-down", "players", "type", "rename-player", "merge-players", "forget-player"];

const SHORT_LABEL = 14;
const NUMBERS = ["1", "2", "3", "4", "5", "6"];
const A_DISC = /^[A-Z]\d+\b/;
const TAP_THE_TILES = "Tap the tile of each disc that is hit, and again if it meets terrain or falls";
let lastLayouts = [];

/** Those that the match waits for come first. An open menu of corrections stands alone. */
export function promptsFor(view, seat) {
  if (view.corrections) return [view.corrections];
  const all = [...view.prompts, ...(view.second_thoughts ?? [])];
  const mine = all.filter((p) => p.seat === seat || (p.anyone && !view.correcting));
  return mine
    .map((prompt) => (hasTiles(view) && view.turn?.disc ? withoutHits(prompt) : prompt))
    .filter((prompt) => prompt.choices.length)
    .sort((a, b) => isOptional(a) - isOptional(b) || (b.seat === seat) - (a.seat === seat));
}

/** The tiles tell of hits, so no prompt asks for them again. A question's labels say more, and stay. */
function withoutHits(prompt) {
  if (prompt.kind === "ruling" || prompt.follow_up) return prompt;
  const choices = prompt.choices.filter(({ command }) => command.do !== "hit");
  return { ...prompt, choices, detail: prompt.detail.replace(/^Press each disc that is hit[^.]*/, TAP_THE_TILES) };
}

export const isOptional = (prompt) => Boolean(prompt.optional || prompt.aside);

/** A list that a panel shows in pages is shown whole. The Table menu is used at the panel alone. */
export function choicesOf({ choices, further }) {
  const whole = further ? choices.filter(({ button }) => button !== "6") : choices;
  const [numbered, named] = [true, false].map((wanted) => whole.filter(({ button }) => NUMBERS.includes(button) === wanted));
  return [...numbered, ...(further ?? []), ...named].filter(({ command }) => !AT_THE_PANEL.includes(command.do));
}

/** `send(choice)` resolves when the table has answered, or has failed to. */
export function drawPrompts(prompts, declared, send) {
  const layouts = prompts.map((prompt) => choicesOf(prompt).map(({ label }) => label).join("\n"));
  const drawn = prompts.map((prompt, n) => drawPrompt(prompt, declared, send, layouts[n] !== lastLayouts[n]));
  lastLayouts = layouts;
  return drawn;
}

function drawPrompt(prompt, declared, send, isNew) {
  async function pick(button, choice) {
    button.classList.add("picked");
    buttons.disabled = true;
    await send(choice);
    button.classList.remove("picked");
    buttons.disabled = false;
  }

  function draw(choice) {
    if (!choice) return el("span");
    const { button: key, label, detail } = choice;
    const kind = NUMBERS.includes(key) ? "choice" : `choice.named.${key}`;
    const onclick = (event) => pick(event.currentTarget, choice);
    return el(`button.${kind}`, { type: "button", onclick }, el("strong", label), detail && el("span", detail));
  }

  const choices = choicesOf(prompt);
  const short = choices.every((choice) => !choice.detail && choice.label.length <= SHORT_LABEL);
  const discs = short && !prompt.further && choices.some(({ label }) => A_DISC.test(label));
  const flicks = prompt.kind !== "ruling" && !prompt.follow_up && (declared || choices.some(isFlick));
  const rest = choices.filter((choice) => !(discs && NUMBERS.includes(choice.button)) && !(flicks && isFlick(choice)));
  const back = { label: "‹ Back", command: { do: "back", prompt: prompt.id } };
  const buttons = el(
    "fieldset.choices",
    // A question that changes under a thumb must not be answered by the tap meant for the last one.
    { class: short ? "short" : "", disabled: isNew },
    // A disc keeps its place when another has gone, and so do Move and Attack.
    discs && el("div.places", NUMBERS.map((key) => draw(choices.find(({ button }) => button === key)))),
    flicks && el("div.places.two", ["move", "attack"].map((key) => drawFlick(key, choices, declared, draw))),
    rest.map(draw),
    prompt.follow_up && el("button.back", { type: "button", onclick: (e) => pick(e.currentTarget, back) }, back.label),
  );
  if (isNew) setTimeout(() => (buttons.disabled = false), DOUBLE_TAP_MS);
  return el(
    "section.panel.stack.prompt",
    { class: isOptional(prompt) ? "optional" : "", "data-prompt": prompt.id },
    el("div", el("h2", prompt.text), prompt.detail && el("p.muted", prompt.detail)),
    buttons,
    drawTerms([prompt.text, prompt.detail, ...choices.flatMap(({ label, detail }) => [label, detail])]),
  );
}

const isFlick = ({ command, button }) => ["declare", "rule-again"].includes(command.do) && !NUMBERS.includes(button);

function drawFlick(key, choices, declared, draw) {
  const choice = choices.find(({ button }) => button === key);
  if ((declared === "ranged" ? "attack" : declared) !== key) return draw(choice);
  const button = choice ? draw(choice) : el("button.choice.named", { disabled: true }, el("strong", key === "move" ? "Move" : "Attack"));
  button.setAttribute("aria-pressed", "true");
  button.append(el("span", "Flick now"));
  return button;
}
