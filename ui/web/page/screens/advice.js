// The coach's lines. Choosing one lays it out on the table, to be confirmed there.

/** @import { Advice, Line } from "../core/types.js" */
import { closeDialog, showDialog } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { words } from "../core/words.js";

/**
 * @param {string} title
 * @param {Advice | null} advice Null while the coach thinks.
 * @param {(line: Line) => void} layOut
 */
export function showAdvice(title, advice, layOut) {
  const lines = advice?.lines.map((line, index) => {
    const onclick = () => {
      closeDialog();
      layOut(line);
    };
    return h(
      "button.entry",
      { type: "button", "data-first": index === 0, onclick },
      h("span.figure", {}, index + 1),
      h("span", {}, line.text, h("span.quiet", {}, line.outlook)),
    );
  });
  const status = h("p", { role: "status", class: { thinking: !advice } }, advice ? advice.note : words.thinking);
  showDialog("advice", title, status, lines, lines && h("p.quiet", {}, words.choose_line));
}
