// What advice needs beside the forests, and moving cards as the real game goes on.

/** @import { Hands, Pad, Tap } from "../core/types.js" */
import { closeDialog, openDialog, showDialog } from "../core/dialogs.js";
import { button, h, icon } from "../core/dom.js";
import { isSought, printed, words } from "../core/words.js";
import { cardLabel, drawCard } from "../drawing/cards.js";
import { field, switches } from "../drawing/controls.js";
import { stepper } from "./controls.js";

/** @typedef {{label: string, source: string, seat: number}} Origin */

/**
 * @param {number[]} cards
 * @param {(card: number) => void} choose
 */
function spread(cards, choose) {
  const buttons = cards.map((card, index) => {
    const attributes = {
      type: "button",
      "data-key": `${card} ${cards.indexOf(card) - index}`,
      spoken: cardLabel(card),
    };
    return drawCard(card, { tag: "button", attributes: { ...attributes, onclick: () => choose(card) } });
  });
  return h("div.spread", {}, buttons);
}

/** It stays open, since cards are mostly added several at a time. */
export class CardPicker {
  #typed = "";
  #title = "";
  #added = "";
  #target = "";
  /** @type {Origin[]} */
  #origins = [];
  #origin = 0;
  #send;

  /** @param {(tap: Tap) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {string} title
   * @param {string} target
   * @param {Origin[]} origins
   */
  open(title, target, origins) {
    [this.#typed, this.#title, this.#target, this.#origins, this.#origin] = ["", title, target, origins, 0];
    this.#added = "";
    showDialog("cards", title);
    this.#send({ do: "cards" });
  }

  /** @param {number[]} cards */
  offer(cards) {
    if (openDialog() !== "cards") return;
    const fit = (/** @type {number} */ card) =>
      Math.min(
        ...this.#typed
          .split("/")
          .map((it) => Math.max(...printed.cards[card].map((face) => isSought(face.species, it.trim())))),
      );
    /** @param {Event & {target: HTMLInputElement}} event */
    const oninput = (event) => {
      this.#typed = event.target.value;
      this.offer(cards);
    };
    /** @param {number} card */
    const add = (card) => {
      const { source, seat } = this.#origins[this.#origin];
      this.#typed = "";
      for (const box of document.querySelectorAll("dialog input")) Object.assign(box, { value: "" });
      this.#send({ do: "move", card, seat, line: [source, this.#target] });
      this.#send({ do: "cards" });
      this.#added = `${words.added}: ${printed.cards[card].map((it) => printed.species[it.species].name).join("/")}`;
    };
    const origins = Object.fromEntries(this.#origins.map((it, index) => [index, it.label]));
    /** @param {string} index */
    const from = (index) => {
      this.#origin = Number(index);
      this.offer(cards);
    };
    showDialog(
      "cards",
      this.#title,
      this.#origins.length > 1 && switches(this.#title, origins, [String(this.#origin)], from),
      h("input", { type: "search", "aria-label": words.find_card, placeholder: words.find_card, oninput }),
      h("p.quiet", { role: "status" }, this.#added),
      spread(
        cards.filter(fit).sort((a, b) => fit(b) - fit(a)),
        add,
      ),
    );
  }
}

/**
 * @param {Pad} pad
 * @param {Hands} hands
 * @param {{send: (tap: Tap) => void, cards: CardPicker, advise: () => void}} actions
 */
export function drawHands({ players }, hands, { send, cards, advise }) {
  const { advised, sizes, clearing, deck, winters, drawn, is_in_play, note } = hands;
  /** @type {(source: string, ways: [string, string, number][]) => (card: number) => void} */
  const mover = (source, ways) => (card) => {
    const buttons = [...ways, /** @type {const} */ ([words.remove, "deck", advised])].map(([label, target, seat]) => {
      const move = () => {
        closeDialog();
        send({ do: "move", card, seat, line: [source, target] });
      };
      return button("", move, label);
    });
    showDialog("move", printed.cards[card].map((it) => printed.species[it.species].name).join("/"), buttons);
  };
  /** @type {(label: string, target: string) => [string, string, number][]} */
  const byAnyone = (label, target) => players.map(({ name, seat }) => [`${label}: ${name}`, target, seat]);
  const fromHand = mover("hand", [
    [words.to_clearing, "clearing", advised],
    [words.as_sapling, "sapling", advised],
    [words.to_cave, "cave", advised],
  ]);
  const fromClearing = mover("clearing", [
    ...byAnyone(words.taken_by, "hand"),
    ...byAnyone(words.caved_by, "cave"),
    [words.to_gone, "gone", advised],
  ]);
  const rivals = players.filter(({ seat }) => seat !== advised);
  const fromDeck = { label: words.from_deck, source: "deck", seat: advised };
  const payers = rivals.map(({ name, seat }) => ({ label: `${words.paid_by}: ${name}`, source: "hand", seat }));
  /** @type {(title: string, target: string, origins: Origin[]) => HTMLElement} */
  const adder = (title, target, origins) =>
    button(`.to-${target}`, () => cards.open(title, target, origins), words.add_card);
  const names = Object.fromEntries(players.map(({ seat, name }) => [seat, name]));
  return h(
    "div.pad-sheet",
    { "data-key": "hands" },
    h("div.buttons", {}, button(".main", advise, icon("hint"), words.advise), [
      button("", () => send({ do: "play_on" }), words.against_bot),
    ]),
    is_in_play && h("p", { role: "status", class: { quiet: !note, better: note } }, note || words.in_play),
    h("section.panel", { "data-key": "hand" }, [
      field(
        words.whose_hand,
        switches(words.whose_hand, names, [String(advised)], (it) => send({ do: "advised", seat: +it })),
      ),
      spread(hands.hands[advised], fromHand),
      h(
        "div.buttons",
        {},
        h("button", { type: "button", "aria-pressed": drawn, onclick: () => send({ do: "drawn" }) }, words.drawn_one),
        [adder(words.hand, "hand", [fromDeck])],
      ),
    ]),
    h("section.panel", { "data-key": "clearing" }, h("h2", {}, words.clearing), spread(clearing, fromClearing), [
      h("div.buttons", {}, clearing.length > 0 && button("", () => send({ do: "clear" }), words.clear_clearing), [
        adder(words.clearing, "clearing", is_in_play ? [fromDeck, ...payers] : [fromDeck]),
      ]),
    ]),
    h("section.panel.steppers", { "data-key": "numbers" }, [
      ...rivals.map(({ name, seat }) =>
        stepper(`${words.hand}: ${name}`, sizes[seat], [hands.hands[seat].length, 10], (number) =>
          send({ do: "size", seat, number }),
        ),
      ),
      stepper(words.deck, deck, [1, 233], (number) => send({ do: "deck", number })),
      stepper(words.winters, winters, [0, 2], (number) => send({ do: "winters", number })),
    ]),
  );
}
