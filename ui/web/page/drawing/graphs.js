// The course of a game: the scores, and the chance of winning.

import { h, svg } from "../core/dom.js";

const BOX = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };

/** @param {number[]} shares From 0 to 1, spread evenly from left to right. */
function polyline(shares) {
  const step = 100 / Math.max(1, shares.length - 1);
  return shares.map((share, index) => `${(index * step).toFixed(2)},${(100 - 100 * share).toFixed(2)}`).join(" ");
}

/**
 * Each seat's line has a pattern of its own, as well as a colour.
 * @param {number[][]} course The scores by seat, for each turn.
 * @param {string} label
 */
export function scoreGraph(course, label) {
  const top = Math.max(1, ...course.flat());
  const lines = course[0].map((_, seat) =>
    svg(`polyline.line.seat-${seat}`, { points: polyline(course.map((scores) => scores[seat] / top)) }),
  );
  return h("div.graph.scores", { role: "img", "aria-label": label }, h("span.axis", {}, top), svg("svg", BOX, lines));
}

/** @param {number} seat */
export function lineSample(seat) {
  const line = svg(`polyline.line.seat-${seat}`, { points: "0,50 100,50" });
  return svg("svg.sample", BOX, line);
}

/**
 * @param {number[]} ratings By game.
 * @param {string} label
 */
export function ratingGraph(ratings, label) {
  const [low, top] = [Math.min(...ratings) - 50, Math.max(...ratings)];
  const line = svg("polyline.line.seat-0", { points: polyline(ratings.map((it) => (it - low) / (top - low))) });
  const axes = [h("span.axis", {}, top), h("span.axis.lowest", {}, low)];
  return h("div.graph.scores", { role: "img", "aria-label": label }, axes, svg("svg", BOX, line));
}

/**
 * Points of lead, with 0 on the middle line.
 * @param {number[][]} series
 */
function marginLines(series) {
  const reach = Math.max(10, ...series.flat().map(Math.abs));
  return series.map((values, index) =>
    svg(`polyline.line.thin.seat-${index + 1}`, { points: polyline(values.map((it) => 0.5 + it / reach / 2)) }),
  );
}

/**
 * @param {number[]} chances By position.
 * @param {number} current
 * @param {number[]} mistakes Positions.
 * @param {number[][]} margins The points from play, and from luck.
 */
export function chanceGraph(chances, current, mistakes, margins) {
  const points = polyline(chances);
  /** @param {number} at */
  const spot = (at) => ({ left: `${(100 * at) / Math.max(1, chances.length - 1)}%`, "--chance": chances[at] });
  return [
    svg("svg", BOX, [
      svg("polygon.area", { points: `0,100 ${points} 100,100` }),
      svg("polyline.even", { points: "0,50 100,50" }),
      svg("polyline.line.seat-0", { points }),
      ...marginLines(margins),
    ]),
    h("span.cursor", { style: spot(current) }),
    ...mistakes.map((at) => h("span.slip", { style: spot(at) })),
  ];
}
