// A drill or a puzzle: one play to find.

/** @import { Choice, Reply, Tap } from "../core/types.js" */
import { Connection } from "../core/connection.js";
import { closeDialog } from "../core/dialogs.js";
import { button, h, icon, morph, visible } from "../core/dom.js";
import { spendTap, usesKeyboard } from "../core/taps.js";
import { words } from "../core/words.js";
import { failurePoster, homeLink, poster } from "../drawing/controls.js";
import { showReading } from "../drawing/readings.js";
import { drawAnswers, drawPrompt, leadFocus, takeChoosingKey } from "../table/asking.js";
import { Board } from "../table/board.js";
import { watchKeys } from "../table/keys.js";
import { readingTools, tool } from "../table/tools.js";
import { showAdvice } from "./advice.js";
import { reviewingPoster } from "./coach.js";
import { showMenu } from "./menu.js";

/**
 * Without a person, it is the puzzles.
 * @type {(root: HTMLElement, signal: AbortSignal, person: string) => void}
 */
export function drillScreen(root, signal, person) {
  const board = new Board(signal, act);
  const opened = () => connection.send(person ? { do: "drills", number: Number(person) } : { do: "puzzles" });
  const connection = new Connection("coach", signal, { take, opened });
  let showVerdict = () => {};

  /** @param {Tap} tap */
  function act(tap) {
    spendTap();
    connection.send({ at: board.table?.at, ...tap });
    root.dataset.busy = "true";
  }

  function next() {
    closeDialog();
    act({ do: "next" });
  }

  /** @param {Reply} reply */
  function take({ failure, progress, no_drill, reading, drill, table, choice, verdict, advice }) {
    if (failure) morph(root, failurePoster(failure));
    if (progress !== undefined) morph(root, reviewingPoster(progress));
    if (no_drill) morph(root, poster(person ? words.drills : words.puzzles, h("p", {}, no_drill), homeLink()));
    if (reading) showReading(reading);
    if (table) {
      closeDialog();
      morph(root, board.element);
      morph(board.tip, h("div.tip", { role: "status" }, icon("hint"), h("p", {}, drill)));
      board.pointed = [];
      showVerdict = () => {};
    }
    const shown = table ?? (choice && board.table);
    if (shown) {
      board.show(shown, choice ?? null);
      draw(choice ?? null);
    }
    if (verdict && advice) {
      const footer = () => h("div.buttons", {}, button(".main", next, words.next_drill));
      showVerdict = () =>
        showAdvice({ title: verdict, footer: footer() }, advice, ({ first }) => {
          board.pointed = first.card ? [first.card] : [];
          board.draw();
        });
      showVerdict();
    }
    root.dataset.busy = String(connection.isBusy);
  }

  /** @param {Choice | null} choice Null once it is answered. */
  function draw(choice) {
    if (choice?.picked && board.table) board.glanceAt(board.table.viewer);
    const answers = choice ? drawAnswers(choice, act, "") : button(".main", next, words.next_drill);
    morph(board.foot, choice && board.table && drawPrompt(board.table, choice), h("div.answers", {}, answers));
    morph(
      board.tools,
      tool("hint", words.give_up, "H", () => (choice ? act({ do: "give_up" }) : showVerdict())),
      tool("undo", words.start_again, "U", () => act({ do: "again" }), !choice),
      readingTools((tap) => connection.send(tap)).slice(1),
      tool("menu", words.menu, "M", () => showMenu()),
    );
    board.draw();
    board.element.dataset.step = choice?.step ?? "";
    visible(root, choice?.draft ? ".laid" : ".place.best")[0]?.scrollIntoView({ block: "nearest" });
    if (choice && !choice.notice && usesKeyboard()) leadFocus(board.element, choice);
  }

  watchKeys(board.element, signal, (key) => takeChoosingKey(board, key, act));
}
