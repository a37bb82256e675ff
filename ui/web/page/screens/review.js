// A game play by play, with the chance of winning and the coach's judgements.

/** @import { Judgement, Position, Reply, Review } from "../core/types.js" */
import { Connection } from "../core/connection.js";
import { closeDialog, showDialog } from "../core/dialogs.js";
import { button, h, icon, morph } from "../core/dom.js";
import { spendTap } from "../core/taps.js";
import { printed, words } from "../core/words.js";
import { failurePoster, homeLink, poster } from "../drawing/controls.js";
import { chanceGraph } from "../drawing/graphs.js";
import { showReading } from "../drawing/readings.js";
import { Board } from "../table/board.js";
import { watchKeys } from "../table/keys.js";
import { readingTools, tool } from "../table/tools.js";
import { showMenu } from "./menu.js";

/** @param {Judgement} judgement */
function verdict({ heading, played, cost, better }) {
  return [
    h("span", {}, h("strong", {}, heading), ` ${played}`),
    h("span", { class: { quiet: !better, refused: better } }, cost),
    better && h("span.better", {}, better),
  ];
}

/**
 * @param {Review} review
 * @param {(position: number) => void} go
 */
function showMistakes({ note, mistakes }, go) {
  const entries = mistakes.map((mistake) => {
    const visit = () => {
      closeDialog();
      go(mistake.position);
    };
    return button(".entry", visit, h("span.figure.loss", {}, mistake.loss), h("span", {}, verdict(mistake)));
  });
  showDialog(
    "mistakes",
    words.costliest_mistakes,
    h("p", {}, note),
    h("div.buttons", {}, button(".main", closeDialog, words.step_through)),
    entries.length ? entries : h("p", {}, words.no_mistakes),
  );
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
      morph(root, poster(words.review, h("p", {}, words.reviewing), bar, homeLink()));
    }
    if (reply.review) {
      if (!review) showMistakes(reply.review, go);
      review = reply.review;
      shown = -1;
    }
    if (reply.position && review) draw(reply.position, review);
    if (review && (reply.review || reply.answered)) go(wanted);
  }

  function playOn() {
    spendTap();
    if (!connection.isBusy) connection.send({ do: "play_on" });
  }

  /**
   * @param {Position} position
   * @param {Review} whole
   */
  function draw({ number, table, judgement, ending, chances, chance_title, next_mistake }, whole) {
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
      h("div.chances", {}, h("p.quiet", {}, chance_title), [
        h("div.graph", {}, slider, chanceGraph(chances, number, whole.own_mistakes)),
      ]),
      h("p.verdict", { "aria-live": "polite", tabindex: 0 }, judgement ? verdict(judgement) : ending),
      h(
        "div.answers",
        {},
        step("earlier", words.earlier, "ArrowLeft", -1),
        step("later", words.later, "ArrowRight", 1),
        h("button", { ...onward, disabled: next_mistake === null }, words.next_mistake),
      ),
    );
    for (const input of board.foot.querySelectorAll("input")) input.valueAsNumber = wanted;
    morph(
      board.tools,
      tool("mistake", words.mistakes, "X", () => showMistakes(whole, go)),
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
