// The guide to the cards: what each species is worth at a chosen table.

/** @import { Guide, GuideEntry } from "../core/types.js" */
import { h, morph } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { request } from "../core/server.js";
import { isSought, printed, words } from "../core/words.js";
import { picture } from "../drawing/art.js";
import { faceOf } from "../drawing/cards.js";
import { boxSwitches, field, figures, sheet, switches } from "../drawing/controls.js";

/** @param {GuideEntry} entry */
function drawEntry({ card, side, worth, stages, partners }) {
  const face = faceOf(card, side);
  const { name, cost, texts } = printed.species[face.species];
  return h(
    "details.species",
    { "data-key": face.species },
    h("summary", {}, picture(face), h("span", {}, name), h("b", {}, worth)),
    h("p", {}, [`${words.cost} ${cost}.`, ...texts.map((part) => part.join(": "))].join(" ")),
    figures(stages),
    partners && h("p", {}, partners),
  );
}

/** @type {(root: HTMLElement) => void} */
export function guideScreen(root) {
  let [players, expansions, sought] = ["2", /** @type {string[]} */ ([]), ""];

  /** @param {Guide} guide */
  function draw(guide) {
    const counts = Object.fromEntries(guide.counts.map((count) => [count, String(count)]));
    /** @param {Event & {target: HTMLInputElement}} event */
    const oninput = (event) => {
      sought = event.target.value;
      draw(guide);
    };
    const choices = h(
      "section.panel",
      {},
      field(
        words.players,
        switches(words.players, counts, [players], (it) => load(it, expansions)),
      ),
      boxSwitches(guide.boxes, expansions, (chosen) => load(players, chosen)),
      h("input", { type: "search", "aria-label": words.find_card, placeholder: words.find_card, oninput }),
      h("p.quiet", {}, guide.note),
    );
    const entries = guide.entries.filter((it) => isSought(faceOf(it.card, it.side).species, sought)).map(drawEntry);
    morph(root, sheet(words.guide, choices, h("section.panel.all-species", {}, entries)));
  }

  /**
   * @param {string} count
   * @param {string[]} boxes
   */
  function load(count, boxes) {
    [players, expansions] = [count, boxes];
    attempt(async () => {
      const guide = await request(`guide/${count}/${boxes.join("+") || "none"}`);
      if (players === count && expansions === boxes) draw(guide);
    });
  }

  load(players, expansions);
}
