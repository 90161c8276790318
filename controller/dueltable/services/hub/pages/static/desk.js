// How the organiser's page speaks to the hub, and tells what came of it.

import { byId, el, fill } from "/shared/dom.js";
import { post } from "/shared/live.js";
import { kept } from "./event.js";

const TOAST_MS = 6000;
let toastTimer;

export const desk = { token: kept("token"), event: null, reconnect: () => {} };

export function useToken(token) {
  desk.token = kept("token", token);
  desk.reconnect();
}

/** A refusal is shown in `form` if there is one. Resolves to whether it was done. */
export async function send(path, body, form) {
  const reply = await post(path, body, desk.token);
  if (reply.status === 401) useToken("");
  tell(reply, form);
  return reply.ok;
}

/** What was done is told beside its Undo button, so only a refusal needs more. */
export async function act(action, form) {
  const done = await send("/api/action", action, form);
  if (done) byId("toast").textContent = "";
  return done;
}

export function tell(reply, form) {
  const problem = form?.querySelector(".problem");
  if (problem) problem.textContent = reply.ok ? "" : reply.error.message;
  const words = reply.ok ? reply.text : !problem && reply.error.message;
  if (!words) return;
  byId("toast").textContent = words;
  byId("toast").className = reply.ok ? "banner" : "banner alarm";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

/** The file or text goes as it is. Resolves to its names, warnings and columns, or to nothing. */
export async function readNames(body, query, form) {
  const headers = { Authorization: `Bearer ${desk.token}` };
  const reply = await fetch(`/api/names?${new URLSearchParams(query)}`, { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ ok: false, error: { message: "The hub did not answer." } }));
  tell(reply, form);
  return reply.ok ? reply : null;
}

export const button = (label, onclick, kind = "") => el("button", { type: "button", class: kind, onclick }, label);

/** A second click while the first is on its way would do it twice. */
export function onSubmit(form, handle) {
  form.addEventListener("submit", async (submission) => {
    submission.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      await handle(form.elements, form);
    } finally {
      form.ariaBusy = "false";
    }
  });
  return form;
}

export function openDialog(title, ...parts) {
  const dialog = byId("dialog");
  const header = el("header.row", el("h2.name", title), button("Close", () => dialog.close()));
  fill(dialog, el("div.stack", header, el("p.problem", { role: "alert" }), parts));
  if (!dialog.open) dialog.showModal();
}

export async function actAndClose(action) {
  if (await act(action, byId("dialog"))) byId("dialog").close();
}

export function confirmFirst(question, label, proceed) {
  openDialog("Are you sure?", el("p", question), button(label, proceed, "danger"));
}
