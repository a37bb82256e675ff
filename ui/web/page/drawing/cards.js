// Cards and their faces. All sizes follow from the font size of whatever holds them.

/**
 * @import { Attributes, Child } from "../core/dom.js"
 * @import { Face, Formula, Side } from "../core/types.js"
 */
import { h, icon } from "../core/dom.js";
import { printed, words } from "../core/words.js";
import { colourSymbol, paint, picture } from "./art.js";

/**
 * @param {number} card
 * @param {string | null | undefined} side
 */
export function faceOf(card, side) {
  const faces = printed.cards[card];
  return faces.find((face) => face.side === side) ?? faces[0];
}

/** @param {number} points */
export function signed(points) {
  return points < 0 ? `−${-points}` : `+${points}`;
}

/**
 * @param {Formula["signs"][number]} sign
 * @param {Face} face
 */
function formulaSign({ kind, subject }, face) {
  if (kind === "colour" || kind === "own_colour") return colourSymbol(subject ?? face.colour);
  if (!subject) return icon(kind);
  return kind === "species" ? picture({ species: subject, tags: [] }) : icon(`tag-${subject}`);
}

/**
 * @param {Face} face
 * @param {{tag?: string, attributes?: Attributes, badges?: Child[]}} options
 */
export function drawFace(face, { tag = "span", attributes = {}, badges = [] } = {}) {
  const { short, cost, formula, has_effect, has_bonus } = printed.species[face.species];
  return h(
    `${tag}.face.${face.side ?? "whole"}`,
    { ...attributes, "data-side": face.side, style: paint(face.colour) },
    h("span.band", {}, colourSymbol(face.colour), h("span.name", { style: { "--letters": short.length } }, short)),
    h(
      "span.scene",
      {},
      picture(face),
      h("span.cost", {}, cost),
      h("span.marks", {}, has_effect && icon("effect"), has_bonus && icon("bonus")),
      h(
        "span.tags",
        {},
        face.tags.map((name) => icon(`tag-${name}`)),
      ),
      h(
        "span.worth",
        {},
        formula &&
          h(
            "span.formula",
            {},
            formula.figure,
            formula.signs.map((sign) => formulaSign(sign, face)),
          ),
        badges,
      ),
    ),
  );
}

/**
 * @param {number} card
 * @param {{tag?: string, attributes?: Attributes, face?: (face: Face) => Node, badges?: Child[]}} options
 */
export function drawCard(card, { tag = "span", attributes = {}, face = drawFace, badges = [] } = {}) {
  const faces = printed.cards[card];
  const shape = faces[0].side === "left" ? "across" : "upright";
  const named = { "data-key": card, "data-card": card, ...attributes };
  return h(
    `${tag}.card.${shape}`,
    named,
    faces.map((it) => face(it)),
    badges,
  );
}

/** @param {number} card */
export function cardLabel(card) {
  return printed.cards[card].map((face) => face.label).join("; ");
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function drawBack(tag = "span", attributes = {}, ...children) {
  return h(`${tag}.card.back`, attributes, icon("tag-tree"), children);
}

export function drawWinter() {
  return h("span.card.back.winter", {}, icon("winter"));
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 */
export function drawSapling(tag, attributes) {
  const art = picture({ species: "Sapling", tags: [] });
  return h(`${tag}.face.whole.sapling`, attributes, h("span.scene", {}, art), h("span.name", {}, words.sapling));
}

/**
 * All that is printed on a face, in words.
 * @param {number} card
 * @param {Side | null} side
 * @param {string} now What it scores or would gain, or why it cannot be played.
 * @param {boolean} isBarred
 */
export function explainFace(card, side, now = "", isBarred = false) {
  const face = faceOf(card, side);
  const { name, cost, texts } = printed.species[face.species];
  return h(
    "div.explained",
    { style: paint(face.colour) },
    h("div.portrait", {}, picture(face)),
    h("p.title", {}, h("strong", {}, name), h("span.quiet", {}, `${words.cost} ${cost}`)),
    h(
      "p.chips",
      {},
      h("span.chip.painted", {}, colourSymbol(face.colour), printed.colours[face.colour]),
      face.tags.map((tag) => h("span.chip", {}, icon(`tag-${tag}`), printed.tags[tag])),
    ),
    texts.map(([label, text]) => h("p.text", {}, h("b", {}, `${label}: `), text)),
    now && h("p.text.now", { class: { refused: isBarred } }, now),
  );
}
