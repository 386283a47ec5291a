// Questions, forms and refusals.

import { button, h, render } from "./dom.js";
import { sentence } from "./util.js";

const TOAST_MS = 6000;
const toast = Object.assign(document.createElement("p"), { className: "toast" });
toast.setAttribute("role", "alert");
document.body.append(toast);
let toastTimer;

const openDialogs = () => [...document.querySelectorAll("dialog[open]")];

export const isAsking = () => openDialogs().length > 0;

export const closeDialogs = () => openDialogs().forEach((dialog) => dialog.close());

/** Say something where the person is looking: in the open form, if there is one. */
export function say(text, kind = "bad") {
  hush();
  const place = openDialogs().pop()?.querySelector(".said") ?? toast;
  place.textContent = sentence(text);
  place.dataset.kind = kind;
  if (place === toast) toastTimer = setTimeout(hush, TOAST_MS);
}

export function hush() {
  clearTimeout(toastTimer);
  toast.textContent = "";
}

/**
 * Show a form, and resolve to whether it was carried out.
 * `body(refresh)` gives its fields. `run(values)` acts on them; the form stays unless it succeeds.
 * Without a `submit` label, the body brings its own submit buttons.
 */
export function ask({ title, body = () => [], submit, cancel = "Cancel", run = () => true }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-label", title);
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const values = Object.fromEntries(new FormData(event.target));
    if (event.submitter?.name) values[event.submitter.name] = event.submitter.value;
    busy = true;
    refresh();
    if (await run(values)) dialog.close("done");
    busy = false;
    refresh();
  }

  function refresh() {
    const actions = h(
      ".actions",
      button(cancel, () => dialog.close()),
      submit && h("button.primary", submit),
    );
    const footer = h("footer", h("p.said", { role: "alert", key: "said" }), actions);
    const said = dialog.querySelector(".said")?.textContent;
    const fields = h(".stack", body(refresh));
    render(dialog, h("form", { onsubmit, "aria-busy": busy }, h("h2", title), fields, footer));
    if (said && !busy) dialog.querySelector(".said").textContent = said;
  }

  refresh();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    };
  });
}

export const confirmed = (title, text, submit, cancel) =>
  ask({ title, body: () => h("p", text), submit, cancel });
