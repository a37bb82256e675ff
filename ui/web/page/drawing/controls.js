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

/**
 * @param {Record<string, string>} boxes Names by box.
 * @param {string[]} chosen
 * @param {(boxes: string[]) => void} choose
 */
export function boxSwitches(boxes, chosen, choose) {
  const labels = Object.fromEntries(Object.entries(boxes).map(([box, name]) => [box, `+ ${name}`]));
  /** @param {string} box */
  const toggle = (box) => choose(Object.keys(boxes).filter((it) => chosen.includes(it) !== (it === box)));
  return field(words.boxes, switches(words.boxes, labels, chosen, toggle));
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

/**
 * A screen to read, in one column.
 * @param {string} heading
 * @param {(Child | Child[])[]} panels
 */
export function sheet(heading, ...panels) {
  const home = h("a.button.plain", { href: "#/", "aria-label": words.start_screen }, icon("home"));
  return h("div.sheet", { "data-key": "sheet" }, h("div.sheet-head", {}, home, h("h1", {}, heading)), ...panels);
}

/** @param {string[][]} table A heading, and rows that each begin with their name. */
export function figures([heading, ...rows]) {
  /** @type {(cells: string[], tag: string) => HTMLElement} */
  const row = (cells, tag) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(
    "table.figures",
    {},
    h("thead", {}, row(heading, "th")),
    h(
      "tbody",
      {},
      rows.map((it) => row(it, "td")),
    ),
  );
}
