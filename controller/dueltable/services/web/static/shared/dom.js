// Builds elements without ever parsing markup, so whatever users typed stays text.

/** el("button.big", {onclick, disabled: true}, "Label", child). Null, false and "" are left out. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(parts));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

const drawnFrom = new WeakMap();

/** Draws again only when the data differs, so focus, scrolling and a tap in progress survive. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, draw(data));
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
}

export const byId = (id) => document.getElementById(id);

/** A seat's letter in the colour and shape that it has on the overlay. */
export function emblem(seat) {
  return el("span.emblem", { class: seatClasses(seat), "aria-label": `Seat ${seat}` }, seat);
}

export function seatClasses(seat) {
  const place = Math.max(String(seat).charCodeAt(0) - 65, 0) || 0;
  return `colour-${place % 7} shape-${place % 6}`;
}

export const DOUBLE_TAP_MS = 450;
let settled;

// The second tap of a double tap would land on whatever the first had put under the thumb, so for a
// moment after a tap nothing can be tapped, except what is marked `data-repeats`.
addEventListener("click", ({ target, detail }) => {
  if (!detail || !target.closest?.("button, a, summary")) return;
  document.documentElement.classList.add("just-tapped");
  clearTimeout(settled);
  settled = setTimeout(() => document.documentElement.classList.remove("just-tapped"), DOUBLE_TAP_MS);
}, true);
