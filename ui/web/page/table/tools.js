// The buttons that are always at hand.

/** @import { Tap } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { words } from "../core/words.js";
import { showRules } from "../drawing/readings.js";

/**
 * @param {string} name Of its icon.
 * @param {string} label
 * @param {string} key
 * @param {() => void} onclick
 * @param {boolean} isOff It then says why when it is pressed.
 */
export function tool(name, label, key, onclick, isOff = false) {
  const attributes = {
    type: "button",
    "data-key": name,
    "aria-keyshortcuts": key || null,
    "aria-disabled": isOff,
    onclick,
  };
  return h(
    "button.tool",
    { ...attributes, title: key ? `${label} (${key})` : label },
    icon(name),
    h("span", {}, label),
  );
}

/** @param {(tap: Tap) => void} send */
export function readingTools(send) {
  /** @param {string} word */
  const read = (word) => () => send({ do: "read", word });
  return [
    tool("log", words.log, "L", read("log")),
    tool("known", words.known, "K", read("known")),
    tool("points", words.points, "P", read("points")),
    tool("rules", words.rules, "?", showRules),
  ];
}
