// The coach's lines, each with its reasons. Other payments are folded away below it.

/**
 * @import { Child } from "../core/dom.js"
 * @import { Advice, Reason, Variant } from "../core/types.js"
 */
import { closeDialog, showDialog } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { words } from "../core/words.js";

/** @param {Reason[]} reasons */
export function drawReasons(reasons) {
  return reasons.map(({ figure, is_cost, text }) =>
    h("span.reason", {}, h("b", { class: { dear: is_cost } }, figure), h("span", {}, text)),
  );
}

/**
 * @param {{title: string, footer?: Child}} frame
 * @param {Advice | null} advice Null while the coach thinks.
 * @param {(line: Variant) => void} layOut
 */
export function showAdvice({ title, footer }, advice, layOut) {
  /** @type {(line: Variant, figure: string | number, more: Child[], isFirst?: boolean) => HTMLElement} */
  const entry = (line, figure, more, isFirst = false) => {
    const onclick = () => {
      closeDialog();
      layOut(line);
    };
    const parts = [h("span.figure", {}, figure), h("span", {}, h("span.said", {}, line.text), more)];
    return h("button.entry", { type: "button", "data-first": isFirst, onclick }, parts);
  };
  const lines = advice?.lines.flatMap((line, index) => {
    const more = [
      h("span.quiet", {}, line.outlook),
      ...drawReasons(line.reasons),
      ...line.sequel.map((text) => h("span.quiet", {}, text)),
    ];
    const variants = line.variants.map((it) => entry(it, it.outlook, []));
    return [
      entry(line, index + 1, more, index === 0),
      variants.length > 0 && h("details.variants", {}, h("summary", {}, words.variants), variants),
    ];
  });
  const status = h("p", { role: "status", class: { thinking: !advice } }, advice ? advice.note : words.thinking);
  showDialog("advice", title, status, lines, lines && footer);
}
