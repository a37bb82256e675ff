// The pad's result: the questions that are still open, the standings, and each card's points.

/** @import { Forester, Pad, Question, Tap } from "../core/types.js" */
import { button, h, icon } from "../core/dom.js";
import { spendTap } from "../core/taps.js";
import { words } from "../core/words.js";
import { colourSymbol, paint } from "../drawing/art.js";
import { pointsTables } from "../drawing/readings.js";

/**
 * @param {Forester} player
 * @param {(tap: Tap) => void} send
 */
function asking({ seat, name, questions, other_questions }, send) {
  /** @param {Question} question */
  const ask = ({ key, text, note, choices, colours }) => {
    const answers = choices.map((choice, number) => {
      const onclick = () => {
        spendTap();
        send({ do: "answer", seat, word: key, number });
      };
      const colour = colours[number];
      const attributes = { type: "button", class: { painted: colour }, style: colour && paint(colour), onclick };
      return h("button", attributes, colour && colourSymbol(colour), choice);
    });
    return h("div.asking", { "data-key": key }, h("p", {}, text, " ", h("span.quiet", {}, note)), [
      h("div.buttons", {}, answers),
    ]);
  };
  const others = h("details.variants", {}, h("summary", {}, words.other_way), other_questions.map(ask));
  return h(
    `section.panel.seat-${seat}`,
    {},
    h("h2", {}, name),
    questions.map(ask),
    other_questions.length > 0 && others,
  );
}

/**
 * @param {Pad} pad
 * @param {(tap: Tap) => void} send
 */
export function drawResult({ players, order, own, result }, send) {
  const ranked = order.map((seat) => players[seat]);
  const mine = players.filter(({ seat }) => own.includes(seat));
  const standings = ranked.map(({ name, score }) => {
    const hasWon = result && score === ranked[0].score;
    return h("li", { class: { winner: hasWon } }, h("span", {}, name, hasWon && icon("crown")), h("b", {}, score));
  });
  const again = mine
    .filter((player) => player.has_answers)
    .map(({ seat, name }) => button("", () => send({ do: "forget", seat }), `${words.forget_colours}: ${name}`));
  return h(
    "div.pad-sheet",
    { "data-key": "result", tabindex: 0, role: "group", "aria-label": words.result },
    mine.filter((player) => player.questions.length).map((player) => asking(player, send)),
    h("section.panel", { "data-key": "standings" }, h("h2", {}, result || words.result), [
      h("ol.standings", {}, standings),
      pointsTables(ranked),
      h("div.buttons", {}, again),
    ]),
  );
}
