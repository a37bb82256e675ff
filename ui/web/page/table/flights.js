// Cards on their way from one place to another.

/** @import { Flight } from "../core/types.js" */
import { h, visible } from "../core/dom.js";
import { drawBack, drawCard, drawWinter } from "../drawing/cards.js";

const FLYING = 480; // ms at the calm pace
const STAGGER = 130;
const SIZE = 80; // pixels across, as table.css draws a flying card
const EASING = "cubic-bezier(.3, .1, .2, 1)";

/**
 * The card itself if it is in view there, and else the place that it is in.
 * @param {HTMLElement} board
 * @param {Flight} flight
 * @param {string} zone
 * @param {number} viewer
 */
function find(board, { card, seat, tree }, zone, viewer) {
  const [forest, ofSeat] = [`.forest[data-seat="${seat}"]`, `.seat[data-seat="${seat}"]`];
  const hand = seat === viewer ? "own-hand" : `hand-${seat}`;
  /** @type {Record<string, string[]>} */
  const selectors = {
    hand: [`.hand [data-card="${card}"]`, `[data-anchor="${hand}"]`],
    clearing: [`.clearing [data-card="${card}"]`, '[data-anchor="clearing"]'],
    forest: [`${forest} [data-card="${card}"]`, `${forest} [data-tree="${tree}"] .whole`, ofSeat],
    cave: [`[data-anchor="cave-${seat}"]`, ofSeat],
  };
  return (selectors[zone] ?? [`[data-anchor="${zone}"]`]).flatMap((selector) => visible(board, selector))[0];
}

/** @param {HTMLElement | undefined} element */
function poseAt(element) {
  if (!element) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  const widest = element.matches(".row") ? 0.8 * SIZE : width;
  const scale = Math.max(0.3, Math.min(widest, height / 1.3) / SIZE);
  return { translate: `${x + width / 2}px ${y + height / 2}px`, scale, opacity: 1 };
}

/**
 * @param {Flight} flight
 * @param {Keyframe[]} poses
 * @param {KeyframeAnimationOptions} timing
 */
function fly({ card, to }, poses, timing) {
  const picture = to === "winters" ? drawWinter() : card ? drawCard(card) : drawBack();
  const flyer = h("div.flyer", { "aria-hidden": true }, picture);
  document.body.append(flyer);
  const animation = flyer.animate(poses, timing);
  animation.onfinish = animation.oncancel = () => flyer.remove();
}

/** Every card is where it belongs at once. */
export function land() {
  for (const animation of document.getAnimations()) if (animation.id === "flight") animation.cancel();
  for (const flyer of document.querySelectorAll(".flyer")) flyer.remove();
}

/**
 * Calls `draw`, and shows the way from the table before it to the table after it.
 * @param {HTMLElement} board
 * @param {{flights: Flight[], viewer: number, pace: number}} change With a pace of 0 nothing moves.
 * @param {() => void} draw
 * @returns {number} How long that takes, in ms.
 */
export function animate(board, { flights, viewer, pace }, draw) {
  land();
  const rows = new Map(visible(board, ".row > .card").map((card) => [card, card.getBoundingClientRect()]));
  const isLaid = visible(board, ".laid").length > 0; // then the person's own card lies there already
  const hasFlown = (/** @type {Flight} */ flight) => !pace || (isLaid && flight.to === "forest");
  const starts = flights.map((flight) => (hasFlown(flight) ? null : poseAt(find(board, flight, flight.from, viewer))));
  draw();
  const planted = flights.find((flight) => flight.to === "forest");
  if (planted) find(board, planted, "forest", viewer)?.scrollIntoView({ block: "nearest" });
  if (!pace) return 0;
  const timing = { id: "flight", duration: FLYING * pace, easing: EASING };
  const stagger = Math.min(STAGGER, (5 * STAGGER) / flights.length) * pace;
  for (const [index, flight] of flights.entries()) {
    const [start, target, delay] = [starts[index], find(board, flight, flight.to, viewer), index * stagger];
    if (!start) continue;
    const end = poseAt(target) ?? { ...start, scale: start.scale * 0.6, opacity: 0 };
    const middle = { translate: `${innerWidth / 2}px ${innerHeight / 2}px`, scale: 2, opacity: 1 };
    if (flight.to === "winters") fly(flight, [start, middle, middle, end], { ...timing, duration: 3 * FLYING * pace });
    else fly(flight, [start, end], { ...timing, delay, fill: flight.from === "deck" ? "none" : "backwards" });
    if (target?.matches(".card, .face")) target.animate({ opacity: [0, 0] }, delay + timing.duration).id = "flight";
  }
  for (const [card, before] of rows) {
    const after = card.getBoundingClientRect();
    const shift = `translate(${before.x - after.x}px, ${before.y - after.y}px)`;
    if (card.isConnected) card.animate({ transform: [shift, "none"] }, timing);
  }
  const isWinter = flights.some((flight) => flight.to === "winters");
  return flights.length && (isWinter ? 3 : 1) * timing.duration + (flights.length - 1) * stagger;
}
