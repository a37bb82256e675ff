// What there is to read: the log, known cards, points by card, the rules and the keys.

/** @import { Known, LogEntry, Points, Reading } from "../core/types.js" */
import { showDialog } from "../core/dialogs.js";
import { h, icon } from "../core/dom.js";
import { printed, words } from "../core/words.js";
import { colourSymbol, paint } from "./art.js";
import { drawCard } from "./cards.js";

/** @param {LogEntry[]} log */
export function logLines(log) {
  return log.map(({ text, seat, kind, index, is_news }) =>
    h(`li.seat-${seat}`, { "data-key": index, class: { news: is_news, frost: kind === "winter" } }, text),
  );
}

/** @param {Points[]} standings */
export function pointsTables(standings) {
  /** @param {Points["groups"][number]} group */
  const body = ({ name, points, rows }) =>
    h(
      "tbody",
      {},
      h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, h("b", {}, points))),
      rows.map((row) =>
        h("tr", {}, h("td", {}, row.name, ": ", h("span.quiet", {}, row.reason)), h("td", {}, row.points)),
      ),
    );
  const tables = standings.map(({ seat, name, score, groups }) =>
    h(`table.seat-${seat}`, {}, h("caption", {}, h("span", {}, name), h("span", {}, score)), groups.map(body)),
  );
  return h("div.points-tables", {}, tables);
}

/** @param {Known} known */
function knownCards({ rivals, unseen_note, unseen }) {
  return [
    ...rivals.map(({ seat, name, text, cards }) =>
      h(
        `section.rival.seat-${seat}`,
        {},
        h("h3", {}, name),
        h("p", {}, text),
        h(
          "div.spread",
          { "aria-hidden": true },
          cards.map((card) => drawCard(card)),
        ),
      ),
    ),
    h("h3", {}, words.unseen),
    h("p.quiet", {}, unseen_note),
    ...unseen.flatMap(([heading, counts]) => [
      h("h4", {}, heading),
      h(
        "ul.counts",
        {},
        counts.map(([name, count]) => h("li", {}, h("b", {}, count), ` ${name}`)),
      ),
    ]),
  ];
}

/** @param {Reading} reading */
export function showReading({ log, known, points }) {
  if (known) showDialog("known", words.known_title, knownCards(known));
  if (points) showDialog("points", words.points_title, pointsTables(points));
  if (log) {
    const body = showDialog("log", words.log, log.length ? h("ol.log", {}, logLines(log)) : words.none_yet);
    body.scrollTop = body.scrollHeight;
  }
}

/** @param {[string | Node, string][]} entries */
function glossary(entries) {
  return h(
    "dl.glossary",
    {},
    entries.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]),
  );
}

export function showRules() {
  const colours = Object.entries(printed.colours).map(([colour, name]) =>
    h("span.chip.painted", { style: paint(colour) }, colourSymbol(colour), name),
  );
  const tags = Object.entries(printed.tags).map(([tag, name]) => h("span.chip", {}, icon(`tag-${tag}`), name));
  showDialog(
    "rules",
    words.rules,
    printed.rules.flatMap(([heading, text]) => [h("h3", {}, heading), h("p", {}, text)]),
    h("h3", {}, words.signs),
    glossary([
      [h("span.cost", {}, 2), words.sign_cost],
      [icon("effect"), words.sign_effect],
      [icon("bonus"), words.sign_bonus],
      [h("span.formula", {}, "2×", icon("tag-bird")), words.sign_formula],
      [h("span.gain", {}, "+5"), words.sign_gain],
      [h("span.points", {}, "5"), words.sign_points],
      [h("span.dot"), words.sign_fresh],
    ]),
    h("p.chips", {}, colours),
    h("p.chips", {}, tags),
  );
}

export function showKeys() {
  showDialog("keys", words.keys, glossary(printed.keys.map(([key, meaning]) => [h("kbd", {}, key), meaning])));
}
