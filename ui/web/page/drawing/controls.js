// Controls that several screens use.

/** @import { Child } from "../core/dom.js" */
import { h, icon } from "../core/dom.js";
import { words } from "../core/words.js";
import { picture } from "./art.js";

/**
 * A row of buttons, of which some are on.
 * @param {string} label
 * @param {Record<string, string>} options Labels by value.
 * @param {string[]} chosen
 * @param {(value: string) => void} choose
 */
export function switches(label, options, chosen, choose) {
  const buttons = Object.entries(options).map(([value, text]) =>
    h("button", { type: "button", "aria-pressed": chosen.includes(value), onclick: () => choose(value) }, text),
  );
  return h("div.switches", { role: "group", "aria-label": label }, buttons);
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return h("div.field", {}, h("span.label", {}, label), controls);
}

/** A row of trees, for the screens that show no table. */
export function grove() {
  const trees = ["Birch", "Silver Fir", "Sycamore", "Oak", "Douglas Fir", "Linden", "Stone Pine"];
  return h(
    "div.grove",
    {},
    trees.map((species) => picture({ species, tags: [] })),
  );
}

/**
 * A screen that says one thing.
 * @param {string} heading
 * @param {(Child | Child[])[]} content
 */
export function poster(heading, ...content) {
  return h("div.poster", { "data-key": "poster" }, grove(), h("h1", {}, heading), ...content);
}

export function homeLink() {
  return h("a.button", { href: "#/" }, icon("home"), words.start_screen);
}

/** @param {string} reason */
export function failurePoster(reason) {
  const again = h("button.main", { type: "button", onclick: () => location.reload() }, words.try_again);
  return poster(words.title, h("p", { role: "alert" }, reason), h("div.buttons", {}, again, homeLink()));
}
