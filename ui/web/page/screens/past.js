// Past games, to continue, review, download or add to.

/** @import { Past, PastGame } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { attempt, tell } from "../core/notices.js";
import { address, request } from "../core/server.js";
import { printed, words } from "../core/words.js";

/** @param {PastGame} past */
export function standing({ seats }) {
  return seats.map(({ name, score, has_won }) =>
    h("span.standing", { class: { winner: has_won } }, has_won && icon("crown"), `${name} `, h("b", {}, score), " "),
  );
}

/** @param {PastGame} past */
function pastGame(past) {
  const { game, played, seats, note, is_over, is_secret, is_table } = past;
  const when = new Date(played).toLocaleString(printed.language, { dateStyle: "medium", timeStyle: "short" });
  const about = h("span.quiet", {}, [when, note].filter(Boolean).join(" · "));
  /** @type {(name: string, label: string, attributes: object) => HTMLElement} */
  const link = (name, label, attributes) =>
    h("a.button.plain", { ...attributes, title: label, "aria-label": `${label}: ${when}` }, icon(name));
  if (!seats.length) return h("li", { "data-key": game }, about);
  return h(
    "li",
    { "data-key": game },
    h("a.past", { href: `#/${is_table ? "pad" : "game"}/${game}` }, h("span", {}, standing(past)), about),
    !is_over && link("play", words.continue, { href: `#/game/${game}` }),
    !is_secret && !is_table && link("review", words.review, { href: `#/review/${game}` }),
    !is_secret &&
      link("download", words.download, {
        href: address(is_table ? `pads/${game}/text` : `games/${game}/record`),
        download: "",
      }),
  );
}

/** @param {() => Promise<void>} added */
function uploadButton(added) {
  /** @param {Event & {target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    attempt(async () => {
      const [body] = target.files ?? [];
      target.value = "";
      if (!body) return;
      tell((await request("uploads", { method: "POST", body })).note);
      await added();
    });
  return h("label.button", {}, icon("upload"), words.upload, h("input.unseen", { type: "file", onchange }));
}

/**
 * @param {Past} past
 * @param {number} shown How many are listed.
 * @param {() => Promise<void>} reload
 */
export function pastGames({ games, record }, shown, reload) {
  const results = record.map(({ level, wins, played }) => h("span.chip", {}, `${level} ${wins}/${played}`));
  return [
    h("div.panel-head", {}, h("h2", {}, words.past_games), uploadButton(reload)),
    results.length > 0 && h("p.chips", {}, h("span.quiet", {}, words.won_without_help), results),
    games.length ? h("ul.past-games", {}, games.slice(0, shown).map(pastGame)) : h("p.quiet", {}, words.none_yet),
  ];
}
