// Replies in their order, with time to see each move before the next. The server does not wait for that.

/** @import { Reply } from "../core/types.js" */
import { preference } from "../core/preferences.js";

/** @type {Record<string, number>} */
const PACES = { calm: 1, quick: 0.45, instant: 0 };

export class Playback {
  /** @type {Reply[]} */
  #queue = [];
  #timer = 0;
  #isHurried = false;
  #show;
  #settled;

  /**
   * @param {(reply: Reply, pace: number) => number} show Gives the ms until the next reply may be shown.
   * @param {() => void} settled Called whenever nothing is left to show.
   */
  constructor(show, settled) {
    this.#show = show;
    this.#settled = settled;
  }

  get isBusy() {
    return this.#queue.length > 0;
  }

  /** @param {Reply} reply */
  add(reply) {
    this.#queue.push(reply);
    if (!this.#timer) this.#go();
  }

  /** @param {Reply} reply It is shown before all that wait. */
  next(reply) {
    this.#queue.unshift(reply);
  }

  /** Without pauses, until it is this person's turn. */
  hurry() {
    this.#isHurried = true;
    this.#go();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#queue = [];
  }

  #go() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (let reply = this.#queue.shift(); reply; reply = this.#queue.shift()) {
      const pause = this.#show(reply, this.#isHurried || document.hidden ? 0 : (PACES[preference("pace")] ?? 1));
      if (reply.choice?.step || reply.curtain) this.#isHurried = false;
      if (pause) {
        this.#timer = setTimeout(() => this.#go(), pause);
        return;
      }
    }
    this.#settled();
  }
}
