// The question under the hand, its answers, and where the keyboard's focus goes next.

/**
 * @import { Choice, Table, Tap } from "../core/types.js"
 * @import { Board } from "./board.js"
 */
import { button, h, icon, visible } from "../core/dom.js";
import { prefer, preference } from "../core/preferences.js";
import { printed, words } from "../core/words.js";
import { faceOf } from "../drawing/cards.js";

/** @type {Record<string, string>} */
const KEYS = { draw: "D", sapling: "S", other: "O", cancel: "Escape", done: "N", skip: "N", mulligan: "N" };
const MAIN = ["confirm", "use", "keep"];
// Kinds of log entry. Only one fits above the question: the latest, or once it is this person's turn a weighty one.
const UNREMARKED = ["revealed", "end"];
const WEIGHTY = ["plant", "place", "winter"];

/**
 * The main answer comes last, under the thumb.
 * @param {Choice} choice
 * @param {(tap: Tap) => void} act
 * @param {string} pointed The answer that the coach points at.
 */
export function drawAnswers({ answers, draft }, act, pointed) {
  const all = draft?.owed ? [{ do: "confirm", label: words.confirm }, ...answers] : answers;
  return [...all].reverse().map((answer) => {
    const attributes = {
      type: "button",
      class: { main: MAIN.includes(answer.do), pointed: answer.do === pointed },
      disabled: answer.do === "confirm" && Boolean(draft?.owed),
      "data-key": answer.do,
      "aria-keyshortcuts": KEYS[answer.do] ?? "Y",
      onclick: () => act({ do: answer.do }),
    };
    return h("button", attributes, answer.label);
  });
}

/**
 * @param {Table} table
 * @param {Choice} choice
 */
export function drawPrompt({ log }, { prompt, notice, aside, picked, step, draft }) {
  const face = picked && draft?.play?.kind !== "sapling" ? faceOf(picked.card, picked.side) : null;
  const summary = face && printed.species[face.species].texts.map((part) => part.join(": ")).join(" ");
  const news = log.filter((entry) => entry.is_news && !UNREMARKED.includes(entry.kind));
  const weighty = news.filter((entry) => step && WEIGHTY.includes(entry.kind));
  const remark = notice || aside || summary || (weighty.at(-1) ?? news.at(-1))?.text;
  return h(
    "div.prompt",
    { class: { asked: step, earned: draft?.earns_bonus } },
    h("p.remark", { class: { refused: notice }, "aria-hidden": true }, remark),
    h("p.question", {}, prompt),
  );
}

/** Tips are shown once on a device, one at a time. */
export class Tips {
  #current = "";

  /**
   * @param {Choice} choice
   * @param {() => void} redraw
   */
  draw({ tips }, redraw) {
    const seen = preference("tips").split(" ");
    const [name, text] = tips.find(([it]) => it === this.#current || !seen.includes(it)) ?? [];
    this.#current = name ?? "";
    if (!name) return null;
    if (!seen.includes(name)) prefer("tips", [...seen, name].join(" "));
    const dismiss = () => {
      this.#current = "";
      redraw();
    };
    return h("div.tip", { "data-key": "tip" }, icon("hint"), h("p", {}, text), button(".plain", dismiss, words.got_it));
  }
}

/**
 * At the start of a turn the focus rests where Enter commits nothing.
 * @param {HTMLElement} board
 * @param {Choice} choice
 */
export function leadFocus(board, { draft, places, picked, step }) {
  const unticked = ".hand .card:not(.ticked, .picked)";
  const payment = [`${unticked}:has(.star) button`, `${unticked} button`];
  const answers = [".answers .main", '.answers [data-key="draw"]', ".clearing .open", ".answers button"];
  const opening = [".pointed button, button.pointed", ".hand .open", ...(step === "turn" ? [".hand button"] : [])];
  const isTicking = draft && !draft.play && step !== "pay";
  let selectors = [...opening, ...answers];
  if (isTicking) selectors = [".hand button:focus", ".hand button", ...answers];
  else if (draft) selectors = draft.owed ? payment : answers;
  else if (places.length) selectors = [".place.best"];
  else if (picked) selectors = [".hand .face.picked"];
  selectors.flatMap((selector) => visible(board, selector))[0]?.focus();
}

/**
 * A digit is a card of the hand: the first of its halves that can be played and is not picked yet.
 * @param {HTMLElement} board
 * @param {number} digit
 */
function pressDigit(board, digit) {
  const card = board.querySelectorAll(".hand .card")[(digit + 9) % 10];
  const choices = card ? [".open:not(.picked)", ".picked", "button"].flatMap((it) => visible(card, it)) : [];
  choices[0]?.focus();
  choices[0]?.click();
}

/** @param {HTMLElement} board */
function pointAtClearing(board) {
  const cards = visible(board, ".clearing [data-card]");
  cards[(cards.findIndex((card) => card.matches(":focus")) + 1) % cards.length]?.focus();
}

/**
 * Says whether it took the key.
 * @param {Board} board
 * @param {string} key
 * @param {(tap: Tap) => void} act
 */
export function takeChoosingKey(board, key, act) {
  if (/^\d$/.test(key)) pressDigit(board.element, Number(key));
  else if (key === "C") pointAtClearing(board.element);
  else if (key === "O") act({ do: "other" });
  else if (key === "F") board.nextForest();
  else return false;
  return true;
}
