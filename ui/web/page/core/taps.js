// A double tap, or a key that is held down, counts once.

const DOUBLE_TAP = { ms: 350, pixels: 20 };

/** @type {MouseEvent | null} */
let current = null;
/** @type {MouseEvent | null} */
let spent = null;
let isByKeyboard = false;

/** The tap that is being handled has had its effect, so the second half of a double tap must have none. */
export function spendTap() {
  if (current) spent = current;
}

/** Whether the player last used the keyboard, and so wants the focus led from one choice to the next. */
export function usesKeyboard() {
  return isByKeyboard;
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.isTrusted || !event.detail) return;
  const isSoon = spent && event.timeStamp - spent.timeStamp < DOUBLE_TAP.ms;
  if (spent && isSoon && Math.hypot(event.x - spent.x, event.y - spent.y) < DOUBLE_TAP.pixels) {
    event.stopImmediatePropagation();
    event.preventDefault();
  } else {
    current = event;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  isByKeyboard = true;
  current = null;
  if (event.repeat && !/^(Arrow|Page|Tab)/.test(event.key) && !(event.target instanceof HTMLInputElement)) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }
}

function onPointer() {
  isByKeyboard = false;
}

export function watchTaps() {
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPointer, true);
}
