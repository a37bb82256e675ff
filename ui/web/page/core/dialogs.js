// The one dialog over the screen. On a phone it is a sheet that rises from the bottom.

/** @import { Child } from "./dom.js" */
import { h, icon, morph } from "./dom.js";
import { words } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-labelledby": "dialog-title" }));
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
document.body.append(dialog);

/**
 * Opens it, or brings it up to date.
 * @param {string} name
 * @param {string} title
 * @param {(Child | Child[])[]} content An element marked `data-first` gets the focus.
 */
export function showDialog(name, title, ...content) {
  if (openDialog() !== name) dialog.replaceChildren();
  const hadFirst = dialog.querySelector("[data-first]");
  const close = { type: "button", "aria-label": words.close, onclick: closeDialog };
  dialog.dataset.name = name;
  morph(
    dialog,
    h("div.dialog-head", {}, h("h2", { id: "dialog-title" }, title), h("button.plain", close, icon("close"))),
    h("div.dialog-body", { tabindex: 0, role: "group", "aria-label": title }, ...content),
  );
  const first = dialog.querySelector("[data-first]");
  const body = /** @type {HTMLElement} */ (dialog.lastElementChild);
  if (!dialog.open) dialog.showModal();
  else if (dialog.contains(document.activeElement) && (hadFirst || !first)) return body;
  (first instanceof HTMLElement ? first : body).focus({ preventScroll: true });
  return body;
}

/** Its name, or "". */
export function openDialog() {
  return dialog.open ? dialog.dataset.name : "";
}

export function closeDialog() {
  dialog.close();
  dialog.replaceChildren(); // at once, since it may show a hand
}
