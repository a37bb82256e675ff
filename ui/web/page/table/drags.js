// Dragging a card. It only stands in for taps: `data-drop` names where dropping the card counts as one.

import { h } from "../core/dom.js";

const SLIP = 16; // pixels that a tap may move

/**
 * @param {HTMLElement} source
 * @param {PointerEvent} start
 * @param {AbortSignal} signal
 */
function follow(source, start, signal) {
  const ended = new AbortController();
  const options = { signal: ended.signal, capture: true };
  const target = source.dataset.drop ?? "";
  const isPlay = target === ".forests"; // picked as soon as it is lifted, so that its places light up
  /** @type {HTMLElement | null} */
  let ghost = null;
  const canScroll = getComputedStyle(source).touchAction === "pan-x";
  let isSideways = false;

  function lift() {
    const card = source.closest(".card") ?? source;
    const lifted = h("div.ghost", { "aria-hidden": true }, card.cloneNode(true));
    lifted.style.fontSize = getComputedStyle(card).fontSize;
    document.body.append(lifted);
    if (isPlay && !source.matches(".picked")) source.click();
    return lifted;
  }

  function end() {
    ghost?.remove();
    ended.abort();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    isSideways = Math.abs(event.x - start.x) > Math.abs(event.y - start.y);
    if (!ghost && Math.hypot(event.x - start.x, event.y - start.y) < SLIP) return;
    ghost ??= lift();
    ghost.style.translate = `${event.x}px ${event.y}px`;
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    end();
    if (!ghost) return;
    const under = document.elementFromPoint(event.x, event.y);
    const tapped = isPlay ? under?.closest(".place") : under?.closest(target) && source;
    if (tapped instanceof HTMLElement) tapped.click();
    // The browser may add a click of its own, which would undo the drag's.
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
  }

  /**
   * Chromium takes a quick drag for a fling, and spends the next tap on stopping it, unless its first move is claimed.
   * @param {Event} event
   */
  function claim(event) {
    if (event.cancelable && !(canScroll && isSideways)) event.preventDefault();
  }

  // A touch stays with its first element, even when a redraw has taken that off the page.
  start.target?.addEventListener("touchmove", claim, { ...options, passive: false });
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", drop, options);
  addEventListener("pointercancel", end, options);
  signal.addEventListener("abort", end, options);
}

/** @param {Event} event */
function swallow(event) {
  event.stopPropagation();
}

/**
 * @param {HTMLElement} board
 * @param {AbortSignal} signal
 */
export function watchDrags(board, signal) {
  /** @param {PointerEvent} event */
  function press(event) {
    const source = event.target instanceof Element && event.target.closest("[data-drop]");
    if (source instanceof HTMLElement && event.isPrimary && event.button === 0) follow(source, event, signal);
  }
  board.addEventListener("pointerdown", press, { signal });
}
