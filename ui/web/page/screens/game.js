// A game in progress.

/** @import { Advice, Choice, Friends, Reply, Result, Revision, Table, Tap } from "../core/types.js" */
import { Connection } from "../core/connection.js";
import { closeDialog, openDialog } from "../core/dialogs.js";
import { button, h, icon, morph, visible } from "../core/dom.js";
import { mayMove } from "../core/preferences.js";
import { spendTap, usesKeyboard } from "../core/taps.js";
import { words } from "../core/words.js";
import { failurePoster, poster } from "../drawing/controls.js";
import { showReading } from "../drawing/readings.js";
import { drawAnswers, drawPrompt, leadFocus, Tips, takeChoosingKey } from "../table/asking.js";
import { Board } from "../table/board.js";
import { animate, land } from "../table/flights.js";
import { watchKeys } from "../table/keys.js";
import { Playback } from "../table/playback.js";
import { readingTools, tool } from "../table/tools.js";
import { showAdvice } from "./advice.js";
import { showFriends, unseatedPoster } from "./friends.js";
import { showMenu } from "./menu.js";
import { showResult } from "./result.js";

// The time to take a move in, after its cards have landed; in ms at the calm pace.
const PAUSE = { play: 900, other: 350 };

class GameScreen {
  /** @type {Revision | undefined} */
  #at;
  /** @type {Result | null} */
  #result = null;
  /** @type {Friends | undefined} */
  #friends;
  /** The unconfirmed play, to lay out again when the connection is back. @type {Tap | null} */
  #interrupted = null;
  #pointedAnswer = "";
  #adviceTitle = "";
  #tips = new Tips();
  #spoken = h("div.unseen", { "aria-live": "polite", "data-key": "spoken" });
  #root;
  #game;
  #board;
  #playback;
  #connection;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   * @param {string} game
   */
  constructor(root, signal, game) {
    this.#root = root;
    this.#game = game;
    this.#board = new Board(signal, (tap) => this.#act(tap));
    this.#playback = new Playback(
      (reply, pace) => this.#show(reply, pace),
      () => this.#markBusy(),
    );
    this.#connection = new Connection(`games/${game}/table`, signal, {
      take: (reply) => this.#take(reply),
      lost: () => this.#lose(),
    });
    watchKeys(this.#board.element, signal, (key) => this.#takeKey(key));
    signal.addEventListener("abort", () => this.#playback.stop());
    signal.addEventListener("abort", land);
    this.#markBusy();
  }

  /** @param {Tap} tap */
  #send(tap) {
    this.#connection.send({ at: this.#at, ...tap });
    this.#markBusy();
  }

  /** @param {Tap} tap */
  #act(tap) {
    if (!this.#board.choice?.step) return;
    spendTap();
    this.#send(tap);
  }

  #markBusy() {
    this.#root.dataset.busy = String(this.#connection.isBusy || this.#playback.isBusy);
  }

  #lose() {
    const draft = this.#board.choice?.draft;
    this.#interrupted = draft ? { do: "propose", line: draft.moves, at: this.#at } : null;
    this.#forgetAdvice();
    this.#markBusy();
  }

  /** @param {Reply} reply */
  #take(reply) {
    if (reply.choice || reply.curtain || reply.unseated) this.#playback.add(reply);
    if (reply.reading && this.#board.table) showReading(reply.reading);
    if (reply.friends) this.#takeFriends(reply.friends);
    if (reply.refusal) this.#forgetAdvice();
    if (reply.advice && openDialog() === "advice") this.#advise(reply.advice);
    if (reply.failure) {
      this.#playback.stop();
      this.#cover(failurePoster(reply.failure));
    }
    this.#markBusy();
  }

  /**
   * @param {Reply} reply
   * @param {number} pace
   */
  #show({ table, choice, result, curtain, unseated }, pace) {
    if (curtain) this.#dropCurtain(curtain);
    if (unseated) this.#cover(unseatedPoster(this.#game, unseated.over, this.#friends, (tap) => this.#send(tap)));
    if (table && choice) return this.#showTable(table, choice, result ?? null, pace);
    if (choice && this.#board.table) {
      this.#board.show(this.#board.table, choice);
      if (choice.picked) this.#board.glanceAt(this.#board.table.viewer);
      this.#draw([]);
      visible(this.#root, choice.draft ? ".laid" : ".place.best")[0]?.scrollIntoView({ block: "nearest" });
    }
    return 0;
  }

  /**
   * @param {Table} table
   * @param {Choice} choice
   * @param {Result | null} result
   * @param {number} pace
   */
  #showTable(table, choice, result, pace) {
    const board = this.#board;
    const { flights = [], viewer } = table;
    const told = board.table?.log.map((entry) => entry.text + entry.index);
    const news = table.log.filter((entry) => (told ? !told.includes(entry.text + entry.index) : entry.is_news));
    const play = flights.find((flight) => flight.to === "forest");
    const isRivals = play && play.seat !== viewer;
    const hasEnded = result && !this.#result;
    if (String(table.at) !== String(this.#at)) this.#forgetAdvice();
    this.#at = table.at;
    this.#result = result;
    morph(this.#root, board.element, this.#spoken);
    // A rival's last play stays in view for a moment, and only then is the person asked.
    const isHeld = isRivals && choice.step && pace > 0;
    board.show(
      table,
      isHeld ? { ...choice, step: "", prompt: "", answers: [], takeable: [], tips: [], can_hurry: true } : choice,
    );
    if (isRivals && pace) board.glanceAt(play.seat);
    else if (choice.step) board.glanceAt(viewer);
    const change = { flights, viewer, pace: mayMove() ? pace : 0 };
    const flying = animate(board.element, change, () => this.#draw(news.map((entry) => entry.text)));
    const pause = flights.length && flying + pace * (isRivals ? PAUSE.play : PAUSE.other);
    if (isHeld) this.#playback.next({ table: { ...table, flights: [] }, choice, result });
    if (hasEnded && pause) {
      this.#result = null;
      this.#playback.next({ table: { ...table, flights: [] }, choice, result });
    } else if (hasEnded) showResult(this.#game, result);
    if (this.#interrupted) this.#send(this.#interrupted);
    this.#interrupted = null;
    return choice.step && !isHeld ? 0 : pause;
  }

  /** @param {string[]} news What a screen reader says before the question. */
  #draw(news) {
    const { table, choice, element, tip, foot, tools } = this.#board;
    if (!table || !choice) return;
    const result = this.#result;
    const answers = drawAnswers(choice, (tap) => this.#act(tap), this.#pointedAnswer);
    const ending = result && tool("crown", words.result, "R", () => showResult(this.#game, result));
    const advice = this.#tips.draw(choice, () => this.#draw([]));
    morph(tip, advice, choice.can_hurry && this.#hurryButton());
    morph(foot, drawPrompt(table, choice), h("div.answers", {}, answers, ending));
    morph(tools, this.#tools(choice));
    this.#board.draw();
    const { aside, notice, prompt, step } = choice;
    morph(
      this.#spoken,
      [...news, aside, notice, step && prompt, advice?.querySelector("p")?.textContent].map((text) =>
        h("p", { "data-key": text }, text),
      ),
    );
    element.dataset.step = step;
    if (step && !notice && usesKeyboard() && !openDialog()) leadFocus(element, choice);
  }

  /** It lies away from the answers, so that a tap that comes too late makes no move. */
  #hurryButton() {
    const hurry = () => {
      spendTap();
      land();
      this.#playback.hurry();
    };
    return button(".hurry", hurry, icon("hurry"), words.hurry);
  }

  /** @param {Choice} choice */
  #tools({ step, draft, can_undo }) {
    const undo = () => {
      spendTap();
      this.#playback.hurry();
      this.#send({ do: "undo" });
    };
    const friends = () => this.#friends && button("", () => this.#openFriends(), icon("phone"), words.friends);
    return [
      draft?.play
        ? tool("worth", words.worth, "W", () => this.#consult("worth"))
        : tool("hint", words.hint, "H", () => this.#consult("hint"), !step),
      tool("undo", words.undo, "U", undo, !can_undo || Boolean(this.#result)),
      ...readingTools((tap) => this.#send(tap)),
      tool("menu", words.menu, "M", () => showMenu(friends)),
    ];
  }

  /** @param {string} key */
  #takeKey(key) {
    const { choice } = this.#board;
    if (key === "H") this.#consult("hint");
    else if (key === " " && !choice?.step && !this.#result) this.#playback.hurry();
    else return takeChoosingKey(this.#board, key, (tap) => this.#act(tap));
    return true;
  }

  /** @param {"hint" | "worth"} question */
  #consult(question) {
    this.#adviceTitle = question === "hint" ? words.hint : words.worth_title;
    if (this.#board.choice?.step) this.#advise(null);
    this.#send({ do: question });
  }

  /** @param {Advice | null} advice Null while the coach thinks. */
  #advise(advice) {
    showAdvice({ title: this.#adviceTitle, footer: h("p.quiet", {}, words.choose_line) }, advice, (line) => {
      this.#board.pointed = line.first.card ? [line.first.card] : [];
      this.#pointedAnswer = line.first.do;
      this.#act({ do: "propose", line: line.moves });
    });
  }

  #forgetAdvice() {
    this.#board.pointed = [];
    this.#pointedAnswer = "";
    if (openDialog() === "advice") closeDialog();
  }

  /** @param {Friends} friends */
  #takeFriends(friends) {
    const waits = (/** @type {Friends | undefined} */ it) => it?.seats.some((seat) => seat.place === "free");
    const [isFirst, waited] = [!this.#friends, waits(this.#friends)];
    const isOpen = openDialog() === "friends";
    this.#friends = friends;
    if (isOpen && waited && !waits(friends)) closeDialog();
    else if (isOpen || (isFirst && waits(friends))) this.#openFriends();
  }

  #openFriends() {
    if (this.#friends) showFriends(this.#friends, (tap) => this.#send(tap));
  }

  /** @param {{name: string, at: Revision}} curtain */
  #dropCurtain({ name, at }) {
    this.#at = at;
    const lift = () => {
      spendTap();
      this.#send({ do: "lift" });
    };
    this.#cover(poster(name, h("p", {}, words.curtain), button(".main.large", lift, words.lift_curtain)));
    if (!openDialog()) this.#root.querySelector("button")?.focus();
  }

  /** @param {HTMLElement} cover It takes the table's place. */
  #cover(cover) {
    if (openDialog() !== "friends" || cover.querySelector(".link")) closeDialog();
    land();
    this.#board.clear();
    this.#spoken.replaceChildren();
    morph(this.#root, cover);
  }
}

/** @type {(root: HTMLElement, signal: AbortSignal, game: string) => void} */
export function gameScreen(root, signal, game) {
  new GameScreen(root, signal, game);
}
