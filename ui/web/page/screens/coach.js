// A person's rating and habits.

/** @import { Habits, Reply } from "../core/types.js" */
import { Connection } from "../core/connection.js";
import { h, icon, morph } from "../core/dom.js";
import { words } from "../core/words.js";
import { failurePoster, figures, homeLink, poster, sheet, switches } from "../drawing/controls.js";
import { ratingGraph } from "../drawing/graphs.js";

/**
 * @param {number} person Their place among the names.
 * @param {boolean} withHabits
 */
export function coachLinks(person, withHabits) {
  /** @type {(path: string, picture: string, label: string) => HTMLElement} */
  const link = (path, picture, label) => h("a.button", { href: `#/${path}` }, icon(picture), label);
  return h(
    "div.ways",
    {},
    withHabits && link("coach", "review", words.habits),
    link(`drill/${person}`, "mistake", words.drills),
    link("drill", "hint", words.puzzles),
    link("guide", "known", words.guide),
  );
}

/** @param {number} share */
export function reviewingPoster(share) {
  const bar = h("progress", { value: share, "aria-label": words.reviewing_games });
  return poster(words.coach, h("p", {}, words.reviewing_games), bar, homeLink());
}

/** @type {(root: HTMLElement, signal: AbortSignal) => void} */
export function coachScreen(root, signal) {
  let person = 0;
  const ask = () => connection.send({ do: "habits", number: person });
  const connection = new Connection("coach", signal, { take, opened: ask });

  /** @param {Reply} reply */
  function take({ failure, refusal, progress, habits }) {
    if (failure || refusal) morph(root, failurePoster(failure ?? refusal ?? ""));
    if (progress !== undefined) morph(root, reviewingPoster(progress));
    if (habits) draw(habits);
  }

  /** @param {Habits} habits */
  function draw({ names, chosen, headline, trend, trend_text, tables, note }) {
    /** @param {string} value */
    const choose = (value) => {
      person = Number(value);
      ask();
    };
    const people = Object.fromEntries(names.entries());
    const rating = h(
      "section.panel",
      {},
      names.length > 1 && switches(words.players, people, [String(chosen)], choose),
      h("h2", {}, headline),
      trend.length > 1 && ratingGraph(trend, words.rating_graph),
      trend_text && h("p", {}, trend_text),
      h("p.quiet", {}, note),
      coachLinks(chosen, false),
    );
    const habits = tables.map((rows) => h("section.panel", {}, figures(rows)));
    morph(root, sheet(words.habits, rating, habits));
  }
}
