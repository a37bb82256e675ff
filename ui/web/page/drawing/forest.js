// A forest as it lies on a table: each tree with halves tucked under its four sides.

/** @import { Draft, Place, Scoring, Side, Tree } from "../core/types.js" */
import { h, morph, sentences } from "../core/dom.js";
import { words } from "../core/words.js";
import { drawFace, drawSapling, faceOf, signed } from "./cards.js";

/** @type {Side[]} */
const SIDES = ["top", "left", "right", "bottom"];
const PLOT = { width: 24, height: 27 }; // in em, as cards.css has it, with the gap
const LARGEST = 11.5; // pixels to the em
const SMALLEST = { close: 3.6, afar: 2.2 }; // below that it scrolls

/**
 * @typedef {object} Marks All that is drawn on the trees.
 * @property {Record<number, Scoring>} scoring
 * @property {number[]} fresh
 * @property {Place[]} [places]
 * @property {Draft | null} [draft]
 * @property {(tree: number) => void} [onPlace]
 */

/**
 * Cards that share a side show as the last of them, with the points of all.
 * @param {number[]} cards
 * @param {Side | null} side
 * @param {Marks} marks
 */
function planted(cards, side, { scoring, fresh }) {
  const card = cards[cards.length - 1];
  const face = faceOf(card, side);
  const { points, is_shared, text } = scoring[card];
  const isFresh = cards.some((it) => fresh.includes(it));
  const total = cards.reduce((sum, it) => sum + scoring[it].points, 0);
  const attributes = {
    type: "button",
    tabindex: -1,
    class: { fresh: isFresh, stacked: cards.length > 1 },
    "data-key": side,
    "data-card": card,
    "data-explain": "planted",
    spoken: sentences(...cards.map((it) => faceOf(it, side).label), text, isFresh && words.sign_fresh),
  };
  const badges = [
    cards.length > 1 && h("span.copies", {}, `×${cards.length}`),
    h("span.points", { class: { none: !total } }, is_shared ? `Σ${points}` : total),
  ];
  return drawFace(face, { tag: "button", attributes, badges });
}

/** @param {Draft} draft The card that is laid out, and not yet confirmed. */
function laid({ play, gain }) {
  const attributes = { class: { laid: true }, "data-key": "laid", "aria-hidden": true };
  if (!play || play.kind === "sapling") return drawSapling("span", attributes);
  return drawFace(faceOf(play.card, play.side), { attributes, badges: [h("span.gain", {}, signed(gain))] });
}

/**
 * @param {Place} place
 * @param {Marks} marks
 */
function lit({ tree, side, gain, label }, { places = [], draft, onPlace }) {
  const isChosen = draft?.play?.tree === tree;
  const gains = places.map((it) => it.gain);
  const attributes = {
    type: "button",
    class: { best: gain === Math.max(...gains), chosen: isChosen, passed: draft && !isChosen },
    "data-key": "place",
    spoken: label,
    "aria-pressed": isChosen,
    onclick: () => onPlace?.(tree),
  };
  return h("button.place", attributes, h(`span.spot.${side}`, {}, signed(gain)));
}

/**
 * @param {Tree} tree
 * @param {number} number
 * @param {Marks} marks
 */
function drawPlot(tree, number, marks) {
  const place = marks.places?.find((it) => it.tree === number);
  const sapling = { type: "button", tabindex: -1, class: { fresh: tree.is_fresh }, "data-explain": "sapling" };
  return h(
    "div.plot",
    { role: "group", "aria-label": tree.name, "data-key": number, "data-tree": number },
    tree.card ? planted([tree.card], null, marks) : drawSapling("button", { ...sapling, spoken: tree.name }),
    SIDES.map((side) => tree.sides[side].length > 0 && planted(tree.sides[side], side, marks)),
    h("span.number", { "aria-hidden": true }, number),
    marks.draft?.play?.tree === number && laid(marks.draft),
    place && lit(place, marks),
  );
}

/** It draws its trees as large as its room allows, and redraws only those that have changed. */
export class Forest {
  element = h("div.trees");
  /** @type {string[]} */
  #stamps = [];
  #plots = 0;
  #smallest = SMALLEST.close;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /**
   * @param {Tree[]} trees
   * @param {Marks} marks
   * @param {boolean} isAfar Whether it is an overview beside another forest.
   */
  show(trees, marks, isAfar) {
    const { draft, places = [], scoring, fresh } = marks;
    const stamps = trees.map((tree, index) => {
      const cards = [tree.card ?? 0, ...Object.values(tree.sides).flat()];
      const isOffered = draft?.play?.tree === index + 1 || places.some((it) => it.tree === index + 1);
      return JSON.stringify([tree, cards.map((it) => [scoring[it], fresh.includes(it)]), isOffered && [places, draft]]);
    });
    const plots = trees.map((tree, index) =>
      stamps[index] === this.#stamps[index] ? this.element.children[index] : drawPlot(tree, index + 1, marks),
    );
    if (draft?.play && !draft.play.tree) plots.push(h("div.plot", { "data-key": "laid" }, laid(draft)));
    morph(this.element, plots.length ? plots : h("p.empty", {}, words.no_trees));
    this.element.querySelector("button.face")?.setAttribute("tabindex", "0"); // the arrow keys reach the others
    this.#stamps = stamps;
    this.#plots = plots.length;
    this.#smallest = isAfar ? SMALLEST.afar : SMALLEST.close;
    this.#fit();
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width) return;
    /** @param {number} columns */
    const unit = (columns) => width / (columns * PLOT.width + 1);
    const most = Math.max(1, Math.floor((width / this.#smallest - 1) / PLOT.width));
    const sizes = Array.from({ length: most }, (_, index) =>
      Math.min(LARGEST, unit(index + 1), height / (Math.ceil(this.#plots / (index + 1)) * PLOT.height + 1)),
    );
    const size = Math.max(...sizes) < this.#smallest ? unit(most) : Math.max(...sizes);
    const columns = Math.min(this.#plots, Math.floor((width / size - 0.99) / PLOT.width));
    this.element.style.setProperty("--columns", String(columns || 1));
    this.element.style.fontSize = `${Math.floor(size * 20) / 20}px`;
    this.element.dataset.size = size < 3.4 ? "tiny" : size < 4.4 ? "small" : "large";
  }
}
