// A number that is changed by one at a tap, or typed.

import { h } from "../core/dom.js";
import { words } from "../core/words.js";

/**
 * @param {string} label
 * @param {number | null} value Null while it is not known.
 * @param {[number, number]} range
 * @param {(value: number) => void} set
 */
export function stepper(label, value, [min, max], set) {
  /** @type {(by: number, name: string, sign: string) => HTMLElement} */
  const step = (by, name, sign) => {
    const next = (value ?? 0) + by;
    const attributes = { type: "button", "aria-label": `${label}: ${name}`, disabled: next < min || next > max };
    return h("button", { ...attributes, onclick: () => set(next) }, sign);
  };
  const onchange = (/** @type {Event & {target: HTMLInputElement}} */ event) =>
    event.target.reportValidity() && set(event.target.valueAsNumber || 0);
  // A new key for each value, since a box that was typed in no longer follows its attribute.
  const box = { type: "number", "data-key": value, "aria-label": label, placeholder: "?", min, max, value, onchange };
  const parts = [h("span", {}, label), step(-1, words.fewer, "−"), h("input", box), step(1, words.more, "+")];
  return h("div.stepper", {}, parts);
}
