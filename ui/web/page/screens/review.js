// A game play by play, with the chance of winning and the coach's judgements.

/** @import { Advice, Judgement, Position, Reply, Review } from "../core/types.js" */
import { Connection } from "../core/connection.js";
import { closeDialog, openDialog, showDialog } from "../core/dialogs.js";
import { button, h, icon, morph } from "../core/dom.js";
import { spendTap } from "../core/taps.js";
import { printed, words } from "../core/words.js";
import { signed } from "../drawing/cards.js";
import { failurePoster, homeLink, poster } from "../drawing/controls.js";
import { chanceGraph, lineSample } from "../drawing/graphs.js";
import { showReading } from "../drawing/readings.js";
import { Board } from "../table/board.js";
import { watchKeys } from "../table/keys.js";
import { readingTools, tool } from "../table/tools.js";
import { drawReasons, showAdvice } from "./advice.js";
import { showMenu } from "./menu.js";

/**
 * @param {Judgement} judgement
 * @param {boolean} isBrief With the first reason alone.
 */
function verdict({ heading, played, cost, better, reasons }, isBrief = false) {
  return [
    h("span", {}, h("strong", {}, heading), ` ${played}`),
    better && h("span.better", {}, better),
    h("span", { class: { quiet: !better, refused: better } }, cost),
    ...drawReasons(isBrief ? reasons.slice(0, 1) : reasons),
  ];
}

/**
 * @param {Review} review
 * @param {(position: number) => void} go
 */
function showMistakes({ summary, note, mistakes }, go) {
  const entries = mistakes.map((mistake) => {
    const visit = () => {
      closeDialog();
      go(mistake.position);
    };
    const figure = h(`span.figure.loss.${mistake.grade}`, {}, `${mistake.loss} ${mistake.mark}`);
    return button(".entry", visit, figure, h("span", {}, verdict(mistake)));
  });
  showDialog(
    "mistakes",
    words.costliest_mistakes,
    summary.map((text) => h("p", {}, text)),
    h("div.buttons", {}, button(".main", closeDialog, words.step_through)),
    entries.length ? entries : h("p", {}, words.no_mistakes),
    h("p.quiet", {}, note),
  );
}

/** @param {Position} position */
function graphTitle({ chance_title, play, luck, number }) {
  const keys = [words.from_play, words.from_luck].map((label, index) =>
    h("span.key", {}, lineSample(index + 1), `${label} ${signed(Math.round([play, luck][index][number]))}`),
  );
  return h("p.quiet", {}, h("span", {}, chance_title), luck.length ? keys : []);
}

/** @type {(root: HTMLElement, signal: AbortSignal, game: string) => void} */
export function reviewScreen(root, signal, game) {
  const board = new Board(signal, () => {});
  const connection = new Connection(`games/${game}/review`, signal, { take });
  /** @type {Review | undefined} */
  let review;
  let wanted = 0; // the position that was last asked for
  let shown = -1;

  /** Asks for one position at a time, so that dragging along the graph never falls behind. @param {number} at */
  function go(at) {
    wanted = Math.max(0, Math.min(at, review?.last ?? 0));
    if (!connection.isBusy && wanted !== shown) connection.send({ do: "go", number: wanted });
  }

  /** @param {Reply} reply */
  function take(reply) {
    if (reply.failure) morph(root, failurePoster(reply.failure));
    if (reply.reading) showReading(reply.reading);
    if (reply.progress !== undefined && !review) {
      const bar = h("progress", { value: reply.progress, "aria-label": words.reviewing });
      const found = (reply.found ?? []).map((text) => h("li", {}, text));
      morph(root, poster(words.review, h("p", {}, words.reviewing), bar, homeLink(), h("ul.found", {}, found)));
    }
    if (reply.advice && openDialog() === "advice") advise(reply.advice);
    if (reply.refusal && openDialog() === "advice") closeDialog();
    if (reply.review) {
      if (!review) showMistakes(reply.review, go);
      review = reply.review;
      shown = -1;
    }
    if (reply.position && review) draw(reply.position, review);
    if (review && (reply.review || reply.answered)) go(wanted);
  }

  /** @param {Advice | null} advice Null while the coach thinks. */
  function advise(advice) {
    showAdvice({ title: words.best_lines }, advice, ({ first }) => {
      board.pointed = first.card ? [first.card] : [];
      board.draw();
    });
    if (!advice) connection.send({ do: "hint" });
  }

  function playOn() {
    spendTap();
    if (!connection.isBusy) connection.send({ do: "play_on" });
  }

  /**
   * @param {Position} position
   * @param {Review} whole
   */
  function draw(position, whole) {
    const { number, table, judgement, ending, sequel, chances, play, luck, chance_title, next_mistake } = position;
    const continuation = sequel.map((text) => h("p.quiet", {}, text));
    const explain = () => judgement && showDialog("why", words.why, h("p.why", {}, verdict(judgement)), continuation);
    shown = number;
    morph(root, board.element);
    const slider = h("input", {
      type: "range",
      max: whole.last,
      "aria-label": words.position,
      "aria-valuetext": `${judgement?.heading ?? ending} ${chance_title}`,
      oninput: (/** @type {Event & {target: HTMLInputElement}} */ event) => go(event.target.valueAsNumber),
    });
    /** @type {(name: string, label: string, key: string, by: number) => HTMLElement} */
    const step = (name, label, key, by) =>
      h("button", { type: "button", "aria-label": label, "aria-keyshortcuts": key, onclick: () => go(wanted + by) }, [
        icon(name),
      ]);
    const onward = { type: "button", "aria-keyshortcuts": "N", onclick: () => go(next_mistake ?? 0) };
    morph(
      board.foot,
      h("div.chances", {}, graphTitle(position), [
        h("div.graph", {}, slider, chanceGraph(chances, number, whole.own_mistakes, [play, luck])),
      ]),
      h("p.verdict", { "aria-live": "polite", tabindex: 0 }, judgement ? verdict(judgement, true) : ending),
      h(
        "div.answers",
        {},
        step("earlier", words.earlier, "ArrowLeft", -1),
        step("later", words.later, "ArrowRight", 1),
        h("button", { ...onward, disabled: next_mistake === null }, words.next_mistake),
        h(
          "button",
          { type: "button", "aria-keyshortcuts": "E", onclick: explain, disabled: !judgement?.better },
          words.why,
        ),
      ),
    );
    for (const input of board.foot.querySelectorAll("input")) input.valueAsNumber = wanted;
    morph(
      board.tools,
      tool("mistake", words.mistakes, "X", () => showMistakes(whole, go)),
      tool("hint", words.best_lines, "B", () => advise(null), !judgement),
      printed.is_host && tool("play", words.play_on, "G", playOn),
      readingTools((tap) => connection.send(tap)),
      tool("menu", words.menu, "M", () => showMenu()),
    );
    board.pointed = judgement?.cards ?? [];
    board.show(table, null);
    board.draw();
  }

  board.element.classList.add("reviewed");
  watchKeys(board.element, signal, (key) => {
    if (key === "Home" || key === "End") go(key === "Home" ? 0 : Infinity);
    else if (key === "F") board.nextForest();
    else return false;
    return true;
  });
}
