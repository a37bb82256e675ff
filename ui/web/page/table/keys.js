// The keyboard. Letters go by their place on it, so that they work in any layout.

import { openDialog } from "../core/dialogs.js";
import { visible } from "../core/dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ASIDE = 3; // how much further a spot seems for lying to the side

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = (element.matches(".place") ? element.children[0] : element).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * To the nearest button that way. From a lit place, other places come first.
 * @param {HTMLElement} board
 * @param {[number, number]} way
 */
function moveFocus(board, [dx, dy]) {
  const from = document.activeElement;
  if (!from || !board.contains(from)) return visible(board, ".hand button, .foot button")[0]?.focus();
  const [x, y] = centre(from);
  const spots = visible(board, board.querySelector(".place") ? "button:not(.plot .face)" : "button").map((spot) => {
    const [toX, toY] = centre(spot);
    const ahead = (toX - x) * dx + (toY - y) * dy;
    return { spot, ahead, distance: ahead + ASIDE * Math.abs((toX - x) * dy + (toY - y) * dx) };
  });
  const [nearest] = spots.filter((it) => it.ahead > 4).sort((a, b) => a.distance - b.distance);
  nearest?.spot.focus();
}

/** @param {KeyboardEvent} event */
function keyName({ code, key, shiftKey }) {
  if (key === "?" || (code === "Slash" && shiftKey)) return "?";
  const name = /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1] ?? key;
  return shiftKey && key in ARROWS ? `Shift+${name}` : name;
}

/**
 * A key presses the button that names it in `aria-keyshortcuts`. Arrows that nothing takes move the focus.
 * @param {HTMLElement} board
 * @param {AbortSignal} signal
 * @param {(key: string) => boolean} take Is asked first, and says whether it took the key.
 */
export function watchKeys(board, signal, take) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || openDialog() || !board.isConnected) return;
    const key = keyName(event);
    const buttons = [...board.querySelectorAll("button")];
    const named = buttons.find((button) => button.getAttribute("aria-keyshortcuts") === key);
    const isTaken = take(key);
    if (!isTaken && named) named.click();
    else if (!isTaken && event.key in ARROWS && !document.activeElement?.matches(".journal")) {
      moveFocus(board, ARROWS[event.key]);
    } else if (!isTaken) return;
    event.preventDefault();
  }
  addEventListener("keydown", press, { signal });
}
