// The whole table, for a game or a review. The screen that owns it fills `tip`, `foot` and `tools`.

/** @import { Choice, Table, Tap } from "../core/types.js" */
import { h, icon, morph } from "../core/dom.js";
import { words } from "../core/words.js";
import { Forest } from "../drawing/forest.js";
import { logLines } from "../drawing/readings.js";
import { watchDetails } from "./details.js";
import { watchDrags } from "./drags.js";
import { drawClearing, drawHand, drawSeats } from "./parts.js";

const wide = matchMedia("(min-width: 1000px) and (min-height: 560px)"); // as in wide.css

export class Board {
  tip = h("div.tips");
  foot = h("div.foot");
  tools = h("nav.tools", { "aria-label": words.menu });
  #seats = h("section.seats", { "aria-label": words.players });
  #clearing = h("section.clearing", { "aria-label": words.clearing });
  #forests = h("div.forests");
  #hand = h("section.hand", { "aria-label": words.hand });
  #log = h("ol.log");
  #journal = h("section.journal", { "aria-label": words.log, tabindex: 0 }, this.#log);
  element = h("div.board", { "data-key": "board" }, h("h1.unseen", {}, words.title), [
    h("div.side", {}, this.#seats, this.#journal),
    this.#clearing,
    this.#forests,
    this.tip,
    this.#hand,
    this.foot,
    this.tools,
  ]);
  /** @type {Table | null} */
  table = null;
  /** @type {Choice | null} */
  choice = null;
  /** Cards that the coach points at. @type {number[]} */
  pointed = [];
  /** The seat whose forest has the most room; on a phone, the only one that is shown. */
  #shown = 0;
  /** @type {{section: HTMLElement, head: HTMLElement, forest: Forest}[]} */
  #panels = [];
  #act;
  #details;

  /**
   * @param {AbortSignal} signal
   * @param {(tap: Tap) => void} act
   */
  constructor(signal, act) {
    this.#act = act;
    this.#details = watchDetails(this, signal);
    watchDrags(this.element, signal);
    wide.addEventListener("change", () => this.draw(), { signal });
  }

  /**
   * @param {Table} table
   * @param {Choice | null} choice
   */
  show(table, choice) {
    if (table.viewer !== this.table?.viewer) this.#shown = table.viewer;
    if (table !== this.table) this.#details.hide();
    this.table = table;
    this.choice = choice;
  }

  /** Leaves no card on the page. */
  clear() {
    this.table = this.choice = null;
    this.#panels = [];
    this.#details.hide();
    for (const part of [this.#clearing, this.#forests, this.#hand, this.#log, this.foot]) part.replaceChildren();
  }

  /** @param {number} seat Its forest comes into view, unless all are. */
  glanceAt(seat) {
    if (!wide.matches || seat === this.table?.viewer) this.#shown = seat;
  }

  /** @param {number} seat */
  turnTo(seat) {
    this.#shown = seat;
    this.draw();
  }

  nextForest() {
    this.turnTo((this.#shown + 1) % (this.table?.seats.length ?? 1));
  }

  draw() {
    const { table, choice } = this;
    if (!table) return;
    const isAtEnd = this.#journal.scrollHeight - this.#journal.scrollTop < this.#journal.clientHeight + 40;
    const scene = { table, choice, pointed: this.pointed, act: this.#act };
    if (choice?.picked || choice?.draft) this.element.classList.remove("roomy");
    morph(
      this.#seats,
      drawSeats(table, this.#shown, (seat) => this.turnTo(seat)),
    );
    morph(this.#clearing, drawClearing(scene));
    morph(this.#hand, drawHand(scene));
    morph(this.#log, logLines(table.log));
    this.#drawForests(table);
    if (isAtEnd) this.#journal.scrollTop = this.#journal.scrollHeight;
  }

  /** @param {Table} table */
  #drawForests(table) {
    const { seats, scoring, fresh, viewer } = table;
    const others = [...seats.keys()].filter((seat) => seat !== this.#shown && wide.matches);
    const shown = [this.#shown, ...others];
    const panels = shown.map((seat) => (this.#panels[seat] ??= newPanel(seat)));
    this.#forests.dataset.count = String(shown.length);
    morph(
      this.#forests,
      panels.map((panel) => panel.section),
    );
    for (const seat of shown) {
      const { section, head, forest } = this.#panels[seat];
      const { places, draft } = (seat === viewer && this.choice) || {};
      const enlarge = () => (wide.matches ? this.turnTo(seat) : this.element.classList.toggle("roomy"));
      const canGrow = !wide.matches || (seat !== this.#shown && seats.length > 2);
      const grow = { type: "button", "aria-label": words.enlarge, onclick: enlarge };
      section.setAttribute("aria-label", seats[seat].heading);
      morph(head, h("h2", {}, seats[seat].heading), canGrow && h("button.plain", grow, icon("expand")));
      const onPlace = (/** @type {number} */ number) => this.#act({ do: "place", number });
      forest.show(seats[seat].forest, { scoring, fresh, places, draft, onPlace }, seat !== this.#shown);
    }
  }
}

/** @param {number} seat */
function newPanel(seat) {
  const [head, forest] = [h("div.forest-head"), new Forest()];
  const section = h(`section.forest.seat-${seat}`, { "data-key": seat, "data-seat": seat }, head, forest.element);
  return { section, head, forest };
}
