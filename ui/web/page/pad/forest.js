// One forest on the pad, a row for each tree, and the cards that fit at the chosen spot.

/** @import { Cell, Pad, Side, Tap } from "../core/types.js" */
import { button, h } from "../core/dom.js";
import { isSought, printed, words } from "../core/words.js";
import { picture } from "../drawing/art.js";
import { stepper } from "./controls.js";

/** @type {(Side | null)[]} */
const ROUND = [null, "top", "left", "right", "bottom"];

/** @param {string} species */
function face(species) {
  const { short, tags } = printed.species[species] ?? { short: words.sapling, tags: [] };
  return [picture({ species, tags }), h("span.name", {}, short)];
}

/** @param {string} species */
function fullName(species) {
  return printed.species[species]?.name ?? words.sapling;
}

/** @param {Cell} cell */
function filled({ species, copies, points }) {
  return [...face(species), copies > 1 && h("i", {}, `×${copies}`), points && h("b", {}, points)];
}

/**
 * @param {Pad} pad
 * @param {boolean} isOwn
 * @param {(tap: Tap) => void} send
 */
export function drawForest({ players, spot }, isOwn, send) {
  const { seat, plots, cave, extra } = players[spot.seat];
  const rows = plots.map((cells, tree) => {
    const buttons = cells.map((cell, index) => {
      const side = ROUND[index];
      const told = cell ? [fullName(cell.species), ...cell.looks, cell.points].join(", ") : words.free_side;
      const attributes = {
        type: "button",
        class: { current: isOwn && tree === spot.tree && side === spot.side, free: !cell },
        "data-side": side ?? "tree",
        disabled: !isOwn,
        title: told,
        spoken: `${tree + 1}, ${printed.sides[index]}: ${told}`,
        onclick: () => send({ do: "focus", seat, number: tree, side }),
      };
      return h("button.cell", attributes, cell ? filled(cell) : h("span.name", {}, printed.sides[index]));
    });
    return h("li", { "data-tree": tree }, buttons);
  });
  const numbers = [
    stepper(words.cave, cave, [0, 230], (number) => send({ do: "cave", seat, number })),
    stepper(words.extra, extra, [-9999, 9999], (number) => send({ do: "extra", seat, number })),
  ];
  return h(
    "section.plots",
    { "data-key": "plots", "aria-label": players[seat].name, tabindex: 0 },
    isOwn && h("div.steppers", {}, numbers),
    rows.length ? h("ol", {}, rows) : h("p.quiet", {}, words.no_trees),
  );
}

export class Picker {
  #typed = "";
  #send;
  #redraw;

  /**
   * @param {(tap: Tap) => void} send
   * @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  /** @param {Pad} pad */
  draw({ spot: { seat, tree, side, label }, offers, players }) {
    const { plots } = players[seat];
    const found = offers.filter((it) => isSought(it, this.#typed));
    found.sort((a, b) => isSought(b, this.#typed) - isSought(a, this.#typed));
    /** @param {string} word */
    const put = (word) => {
      this.#typed = "";
      for (const box of document.querySelectorAll(".picker input")) Object.assign(box, { value: "" });
      this.#send({ do: "put", seat, number: tree, side, word });
    };
    /** @param {Event & {target: HTMLInputElement}} event */
    const oninput = (event) => {
      this.#typed = event.target.value.trim();
      this.#redraw();
    };
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.#typed && found.length) put(found[0]);
    };
    const remove = () => this.#send({ do: "remove", seat, number: tree, side });
    const onward = () => this.#send({ do: "focus", seat, number: plots.length });
    const box = { type: "search", "aria-label": words.find_card, placeholder: words.find_card, autocomplete: "off" };
    const buttons = found.map((species) => {
      const attributes = { type: "button", "data-key": species, title: fullName(species), spoken: fullName(species) };
      return h("button.cell", { ...attributes, onclick: () => put(species) }, face(species));
    });
    return h(
      "section.picker",
      { "data-key": "picker", "aria-label": label },
      h("h2", { "aria-live": "polite" }, label),
      h("form", { onsubmit }, h("input", { ...box, oninput }), [
        plots[tree]?.[ROUND.indexOf(side)] && button(".remove", remove, words.remove),
        tree < plots.length && button(".main.new-tree", onward, words.new_tree),
      ]),
      h("div.offers", { "data-key": `${tree} ${side}` }, found.length ? buttons : h("p.quiet", {}, words.no_offer)),
    );
  }
}
