// The table's smaller parts: the seats, the deck with the clearing, and the hand.

/** @import { Choice, Face, Table, Tap } from "../core/types.js" */
import { h, icon, sentences } from "../core/dom.js";
import { words } from "../core/words.js";
import { cardLabel, drawBack, drawCard, drawFace, signed } from "../drawing/cards.js";

/** @typedef {{table: Table, choice: Choice | null, pointed: number[], act: (tap: Tap) => void}} Scene */

/**
 * @param {Table} table
 * @param {number} shown
 * @param {(seat: number) => void} turnTo
 */
export function drawSeats(table, shown, turnTo) {
  return table.seats.map(({ name, score, hand, cave, label, has_news }, seat) =>
    h(
      `button.seat.seat-${seat}`,
      {
        type: "button",
        class: { news: has_news },
        "data-seat": seat,
        spoken: label,
        "aria-pressed": seat === shown,
        "aria-current": seat === table.to_move,
        onclick: () => turnTo(seat),
      },
      h("span.who", {}, seat === table.to_move && icon("play"), h("span", {}, name)),
      h("span.score", {}, score),
      h(
        "span.sizes",
        {},
        h("span", { "data-anchor": `hand-${seat}`, title: words.hand }, icon("hand"), hand),
        h("span", { "data-anchor": `cave-${seat}`, title: words.cave, class: { none: !cave } }, icon("cave"), cave),
      ),
    ),
  );
}

/**
 * @param {number} count
 * @param {number} limit
 * @param {() => Node} pip
 */
function pips(count, limit, pip) {
  const all = Array.from({ length: limit }, (_, index) => h("span", { class: { on: index < count } }, pip()));
  return h("span.pips", { "aria-hidden": true }, all);
}

/** @param {Table} table */
function clearingHead({ clearing, clearing_limit, winters, winters_limit }) {
  const count = clearing.length;
  return h(
    "div.clearing-head",
    {},
    h(
      "p.fullness",
      { class: { urgent: count >= clearing_limit - 2 } },
      `${words.clearing} `,
      h("b", {}, `${count}/${clearing_limit}`),
      pips(count, clearing_limit, () => h("i")),
    ),
    h(
      "p.winters",
      { "data-anchor": "winters", "data-explain": "deck" },
      `${words.winters} `,
      h("b", {}, `${winters}/${winters_limit}`),
      pips(winters, winters_limit, () => icon("winter")),
    ),
  );
}

/** @param {Scene} scene */
export function drawClearing({ table, choice, pointed, act }) {
  const canDraw = choice?.answers.some((answer) => answer.do === "draw") ?? false;
  const deck = {
    type: "button",
    class: { deck: true, open: canDraw },
    "data-anchor": "deck",
    "data-explain": "deck",
    "data-drop": canDraw && ".hand",
    spoken: `${words.deck}: ${table.deck_notes[0]}`,
    "aria-disabled": !canDraw,
    onclick: () => act({ do: "draw" }),
  };
  const cards = table.clearing.map((card) => {
    const isOpen = choice?.takeable.includes(card) ?? false;
    const isBarred = !isOpen && Boolean(choice?.takeable.length);
    const attributes = {
      type: "button",
      class: { open: isOpen, barred: isBarred, fresh: table.fresh.includes(card), pointed: pointed.includes(card) },
      "data-explain": "card",
      "data-drop": isOpen && ".hand",
      spoken: sentences(cardLabel(card), table.fresh.includes(card) && words.sign_fresh),
      "aria-disabled": !isOpen,
      onclick: () => act({ do: "take", card }),
    };
    return drawCard(card, { tag: "button", attributes });
  });
  const row = { "data-anchor": "clearing", style: { "--cards": cards.length + 1 }, class: { many: cards.length > 6 } };
  const pile = drawBack("button", deck, h("span.size", {}, table.deck));
  const room = Array.from({ length: table.clearing_limit - cards.length }, () => h("span.room"));
  return [clearingHead(table), h("div.row", row, pile, cards, room)];
}

/**
 * @param {Scene} scene
 * @param {number} card
 * @param {Face} face
 */
function halfInHand({ choice, act }, card, face) {
  const { side } = face;
  const half = choice?.halves.find((it) => it.card === card && it.side === side);
  const isPicked = choice?.picked?.card === card && choice.picked.side === side;
  const isInPlay = half?.is_open || half?.note || choice?.draft;
  const isPayment = choice?.draft?.choices.includes(card);
  const attributes = {
    type: "button",
    class: { open: half?.is_open, barred: half?.note && !half.is_open && !isPicked, picked: isPicked },
    "data-explain": "card",
    "data-drop": isPayment ? ".clearing" : half?.is_open && ".forests",
    spoken: sentences(face.label, half?.note, choice?.draft?.bonus_cards.includes(card) && words.for_bonus),
    "aria-pressed": isPicked || Boolean(choice?.draft?.ticked.includes(card)),
    onclick: isInPlay ? () => act(isPicked ? { do: "cancel" } : { do: "press", card, side }) : null,
  };
  const badges = [typeof half?.gain === "number" && h("span.gain", { class: { none: !half.gain } }, signed(half.gain))];
  return drawFace(face, { tag: "button", attributes, badges });
}

/** @param {Scene} scene */
export function drawHand(scene) {
  const { table, choice, pointed } = scene;
  const cards = table.hand.map((card) => {
    const isTicked = choice?.draft?.ticked.includes(card);
    const isForBonus = choice?.draft?.bonus_cards.includes(card);
    const isPicked = choice?.picked?.card === card;
    const marks = { ticked: isTicked, picked: isPicked, fresh: table.fresh.includes(card) && !choice?.draft };
    return drawCard(card, {
      attributes: { class: { ...marks, pointed: pointed.includes(card) } },
      face: (face) => halfInHand(scene, card, face),
      badges: [isTicked && h("span.tick", {}, icon("tick")), isForBonus && h("span.star", {}, icon("bonus"))],
    });
  });
  const row = { "data-anchor": "own-hand", style: { "--cards": cards.length }, class: { many: cards.length > 6 } };
  return h("div.row", row, cards.length ? cards : h("p.empty", {}, words.no_cards));
}
