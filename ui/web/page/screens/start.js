// The host's first screen: a game in one tap, other choices, and the past games.

/** @import { Past, Start } from "../core/types.js" */
import { showDialog } from "../core/dialogs.js";
import { button, h, icon, morph } from "../core/dom.js";
import { attempt, tell } from "../core/notices.js";
import { post, Refusal, request } from "../core/server.js";
import { spendTap } from "../core/taps.js";
import { words } from "../core/words.js";
import { failurePoster, grove } from "../drawing/controls.js";
import { drawLink } from "../drawing/links.js";
import { showRules } from "../drawing/readings.js";
import { coachLinks } from "./coach.js";
import { showMenu } from "./menu.js";
import { pastGames, standing } from "./past.js";
import { setupForm, setupSummary } from "./setup.js";

const PAGE = 6; // past games at a time
const RETRY = 1000; // ms

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function startScreen(root, signal) {
  /** @type {Start} */
  let start;
  /** @type {Past} */
  let past;
  let shown = PAGE;

  async function reload() {
    past = await request("games");
    draw();
  }

  async function play() {
    const { seats, players, expansions } = start.setup;
    spendTap();
    location.hash = `#/game/${(await post("games", { seats: seats.slice(0, players), expansions })).game}`;
  }

  async function score() {
    spendTap();
    location.hash = `#/pad/${(await post("pads", {})).pad}`;
  }

  function showMore() {
    shown += 5 * PAGE;
    draw();
  }

  function draw() {
    const { setup, phone } = start;
    const [last] = past.games.filter((it) => !it.is_table);
    const showPhone = () => phone && showDialog("phone", words.on_phone, h("p", {}, words.own_link), drawLink(phone));
    const hero = h(
      "div.hero",
      {},
      grove(),
      h("h1", {}, words.title),
      h("p.quiet", {}, words.subtitle),
      h(
        "div.launch",
        {},
        button(".main.large", () => attempt(play), h("b", {}, words.play), h("span", {}, setupSummary(setup))),
        last?.seats.length > 0 &&
          !last.is_over &&
          h("a.button.large", { href: `#/game/${last.game}` }, h("b", {}, words.continue), [
            h("span", {}, standing(last)),
          ]),
        button(".large.pad-start", () => attempt(score), h("b", {}, words.pad), h("span", {}, words.pad_note)),
      ),
    );
    const corner = h(
      "nav.corner",
      { "aria-label": words.menu },
      phone && button(".plain", showPhone, icon("phone"), words.on_phone),
      button(".plain", showRules, icon("rules"), words.rules),
      button(".plain", () => showMenu(), icon("menu"), words.menu),
    );
    const more = past.games.length > shown && button("", showMore, words.show_more);
    const panels = [
      h("section.panel", {}, h("h2", {}, words.new_game), setupForm(setup, draw), [
        phone && h("p.quiet", {}, words.how_to_invite),
        h(
          "div.buttons",
          {},
          button("", () => attempt(play), icon("play"), words.start_game),
        ),
      ]),
      h(
        "div.panels",
        {},
        h("section.panel", {}, h("h2", {}, words.coach), coachLinks(0, true)),
        h("section.panel", {}, pastGames(past, shown, reload), more),
      ),
    ];
    morph(root, h("div.start", {}, corner, hero, h("div.panels", {}, panels)));
  }

  try {
    [start, past] = await Promise.all([request("start"), request("games")]);
  } catch (error) {
    morph(root, failurePoster(error instanceof Refusal ? error.message : words.disconnected));
    if (!(error instanceof Refusal)) setTimeout(() => signal.aborted || startScreen(root, signal), RETRY);
    return;
  }
  draw();
  if (start.fault) tell(start.fault);
}
