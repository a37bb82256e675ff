// The choices for a new game.

/** @import { Setup } from "../core/types.js" */
import { h } from "../core/dom.js";
import { printed, words } from "../core/words.js";
import { boxSwitches, field, switches } from "../drawing/controls.js";

const RATED = "rated";

/**
 * @param {string} label
 * @param {string} value
 * @param {(name: string) => void} typed
 */
export function nameBox(label, value, typed) {
  const oninput = (/** @type {Event & {target: HTMLInputElement}} */ event) => typed(event.target.value);
  return h("input", { "aria-label": label, placeholder: label, maxlength: printed.name_limit, value, oninput });
}

/**
 * As in "You · Medium · Alpine".
 * @param {Setup} setup
 */
export function setupSummary({ seats, players, expansions, people, levels, boxes }) {
  const seated = seats.slice(0, players);
  const isAlone = seated.filter(({ player }) => player in people).length === 1;
  const names = seated.map(({ player, name, rating }) => {
    if (player === RATED) return `${words.rating} ${rating}`;
    return levels[player] ?? (name || (isAlone ? words.you : people[player]));
  });
  return [names.join(", "), ...expansions.map((box) => boxes[box])].join(" · ");
}

/**
 * It changes `setup` in place.
 * @param {Setup} setup
 * @param {() => void} changed
 */
export function setupForm(setup, changed) {
  /** @type {<T extends object>(target: T, change: Partial<T>) => void} */
  const set = (target, change) => {
    Object.assign(target, change);
    changed();
  };
  const { players, expansions, boxes, people, levels } = setup;
  const counts = Object.fromEntries(setup.counts.map((count) => [count, String(count)]));
  const seats = setup.seats.slice(0, players).map((seat, index) => {
    const label = printed.seat_labels[index];
    const options = Object.entries({ ...people, ...levels }).map(([value, text]) =>
      h("option", { value, selected: value === seat.player }, text),
    );
    const onchange = (/** @type {Event & {target: HTMLSelectElement}} */ event) =>
      set(seat, { player: event.target.value });
    const name = seat.player in people && nameBox(words.name, seat.name, (typed) => set(seat, { name: typed }));
    const [min, max] = setup.ratings;
    const oninput = (/** @type {Event & {target: HTMLInputElement}} */ event) =>
      set(seat, { rating: event.target.valueAsNumber });
    const slider = { type: "range", "aria-label": words.rating, min, max, step: 10, value: seat.rating, oninput };
    const rating = seat.player === RATED && h("span.slider", {}, h("input", slider), h("b", {}, seat.rating));
    return field(label, h("select", { "aria-label": label, onchange }, options), name, rating);
  });
  return [
    field(
      words.players,
      switches(words.players, counts, [String(players)], (it) => set(setup, { players: +it })),
    ),
    boxSwitches(boxes, expansions, (chosen) => set(setup, { expansions: chosen })),
    ...seats,
  ];
}
