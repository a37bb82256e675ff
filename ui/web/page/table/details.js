// A card's full text: on hover, on a long press, and under the keyboard's focus.

/** @import { Choice, Side, Table } from "../core/types.js" */
import { h, morph } from "../core/dom.js";
import { usesKeyboard } from "../core/taps.js";
import { printed, words } from "../core/words.js";
import { explainFace, faceOf } from "../drawing/cards.js";

const HOVER = 350; // ms
const LONG_PRESS = 450;
const SLIP = 10; // pixels that a finger may move while it presses
const MARGIN = 8;

/**
 * @param {HTMLElement} spot
 * @param {Table} table
 * @param {Choice | null} choice
 */
function explain(spot, table, choice) {
  /** @param {string} name */
  const number = (name) => Number(spot.closest(`[data-${name}]`)?.getAttribute(`data-${name}`));
  const card = number("card");
  const side = /** @type {Side | null} */ (spot.dataset.side ?? null);
  const tree = table.seats[number("seat") || 0].forest[number("tree") - 1];
  /** @param {string} title @param {(string | null)[]} texts */
  const note = (title, texts) => [
    h(
      "div",
      {},
      h("strong", {}, title),
      texts.map((it) => it && h("p", {}, it)),
    ),
  ];
  switch (spot.dataset.explain) {
    case "deck":
      return note(words.deck, table.deck_notes);
    case "sapling":
      return note(tree.name, [words.sapling_note, tree.face_down]);
    case "planted": {
      const sorts = new Map((side ? tree.sides[side] : [card]).map((it) => [faceOf(it, side).label, it]));
      return [...sorts.values()].map((it) => explainFace(it, side, table.scoring[it].text));
    }
    default:
      return printed.cards[card].map((face) => {
        const half = choice?.halves.find((it) => it.card === card && it.side === face.side);
        return explainFace(card, face.side, half?.note, !half?.is_open);
      });
  }
}

/**
 * Above or below the card, whichever has more room; beside it if neither has enough.
 * @param {HTMLElement} box
 * @param {HTMLElement} spot
 */
function position(box, spot) {
  const { left, right, top, bottom } = (spot.closest(".card") ?? spot).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = box;
  const above = top - height - MARGIN;
  const y = top > innerHeight - bottom ? above : bottom + MARGIN;
  const beside = right + width + MARGIN < innerWidth ? right + MARGIN : left - width - MARGIN;
  const x = y < 0 || y + height > innerHeight ? beside : (left + right - width) / 2;
  box.style.left = `${Math.max(MARGIN, Math.min(x, innerWidth - width - MARGIN))}px`;
  box.style.top = `${Math.max(MARGIN, Math.min(y, innerHeight - height - MARGIN))}px`;
}

/**
 * @param {{element: HTMLElement, table: Table | null, choice: Choice | null}} board
 * @param {AbortSignal} signal
 */
export function watchDetails(board, signal) {
  const box = h("div.details", { id: "details", role: "tooltip", hidden: true });
  let timer = 0;
  let pressed = { x: 0, y: 0, isSpent: false }; // whether it has done its work, and is no tap

  function hide() {
    clearTimeout(timer);
    box.hidden = true;
    box.replaceChildren();
    board.element.querySelector("[aria-describedby=details]")?.removeAttribute("aria-describedby");
  }

  /**
   * @param {HTMLElement | null} spot
   * @param {boolean} isDocked Out of the way of the choices, which the keyboard is about to go through.
   */
  function show(spot, isDocked = false) {
    hide();
    if (!spot?.isConnected || !board.table) return;
    morph(box, explain(spot, board.table, board.choice));
    box.hidden = false;
    box.classList.toggle("docked", isDocked);
    spot.setAttribute("aria-describedby", "details");
    position(box, spot);
  }

  /** @param {EventTarget | null} target @returns {HTMLElement | null} */
  const spotAt = (target) => (target instanceof Element ? target.closest("[data-explain]") : null);

  /** @type {<K extends keyof HTMLElementEventMap>(type: K, then: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, then) => board.element.addEventListener(type, then, { signal, capture: true });

  on("pointerover", (event) => {
    const spot = spotAt(event.target);
    if (event.pointerType !== "mouse" || event.buttons || spot === spotAt(event.relatedTarget)) return;
    const delay = box.hidden ? HOVER : 0;
    hide();
    timer = setTimeout(() => show(spot), delay);
  });
  on("pointerdown", (event) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const { x, y, pointerType } = event;
    const spot = spotAt(event.target);
    hide();
    pressed = { x, y, isSpent: pointerType !== "mouse" && left < x && x < right && top < y && y < bottom };
    if (pointerType === "mouse" || !spot) return;
    timer = setTimeout(() => {
      pressed.isSpent = true;
      show(spot);
    }, LONG_PRESS);
  });
  on("pointermove", (event) => event.buttons && Math.hypot(event.x - pressed.x, event.y - pressed.y) > SLIP && hide());
  on("pointerup", () => clearTimeout(timer));
  on("pointercancel", () => clearTimeout(timer));
  on("contextmenu", (event) => spotAt(event.target) && event.preventDefault());
  on("click", (event) => {
    const spot = spotAt(event.target);
    if (pressed.isSpent && event.detail) event.stopPropagation();
    else if (spot && (!spot.onclick || !board.choice?.step)) show(spot); // a tap has nothing else to do there
  });
  on("focusin", (event) => usesKeyboard() && show(spotAt(event.target), true));
  on("keydown", (event) => event.key === "Escape" && hide());
  board.element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide(), { signal });
  board.element.append(box);
  return { hide };
}
