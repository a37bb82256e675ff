// Short messages over whatever screen is shown.

import { h } from "./dom.js";
import { Refusal } from "./server.js";
import { words } from "./words.js";

const SHOWN_FOR = 6000; // ms

/**
 * @param {string} text
 * @returns {HTMLElement} It stays until it is removed.
 */
export function banner(text) {
  const notice = h("p.notice", {}, text);
  document.getElementById("notices")?.append(notice);
  return notice;
}

/** @param {string} text */
export function tell(text) {
  for (const earlier of document.querySelectorAll(".notice.passing")) earlier.remove();
  const notice = banner(text);
  notice.classList.add("passing");
  setTimeout(() => notice.remove(), SHOWN_FOR);
}

let isAsking = false;

/**
 * Runs one request at a time, so that an impatient tap starts nothing twice, and tells why it failed.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  if (isAsking) return;
  isAsking = true;
  try {
    await work();
  } catch (error) {
    tell(error instanceof Refusal ? error.message : words.unreachable);
  } finally {
    isAsking = false;
  }
}
