// The end of a game: who won, how it went, and where the points came from.

/** @import { Result } from "../core/types.js" */
import { showDialog } from "../core/dialogs.js";
import { button, h, icon } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { post } from "../core/server.js";
import { printed, words } from "../core/words.js";
import { homeLink } from "../drawing/controls.js";
import { lineSample, scoreGraph } from "../drawing/graphs.js";
import { pointsTables } from "../drawing/readings.js";

/**
 * @param {string} game
 * @param {boolean} canSwap
 */
export function afterGameButtons(game, canSwap) {
  /** @param {boolean} same_deal */
  const again = (same_deal) => () =>
    attempt(async () => {
      location.hash = `#/game/${(await post(`games/${game}/again`, { same_deal })).game}`;
    });
  return h(
    "div.buttons",
    {},
    printed.is_host && button(".main", again(false), icon("play"), words.rematch),
    h("a.button", { href: `#/review/${game}` }, icon("review"), words.review),
    printed.is_host && canSwap && button("", again(true), words.swap_seats),
    homeLink(),
  );
}

/**
 * @param {string} game
 * @param {Result} result
 */
export function showResult(game, { text, note, course, points, can_swap }) {
  const standings = points.map(({ seat, name, score }) => {
    const hasWon = score === points[0].score;
    const row = [lineSample(seat), h("span", {}, name, hasWon && icon("crown")), h("b", {}, score)];
    return h("li", { class: { winner: hasWon } }, row);
  });
  showDialog(
    "result",
    text,
    h("div.outcome", {}, h("ol.standings", {}, standings), scoreGraph(course, words.scores_graph)),
    note && h("p.quiet", {}, note),
    afterGameButtons(game, can_swap),
    pointsTables(points),
  );
}
