// A guest's first screen: the free seats, and the way back to their own game.

/** @import { Door } from "../core/types.js" */
import { Connection } from "../core/connection.js";
import { button, h, morph } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { post } from "../core/server.js";
import { words } from "../core/words.js";
import { failurePoster, poster } from "../drawing/controls.js";
import { languageSwitch } from "./menu.js";
import { nameBox } from "./setup.js";

/** @type {(root: HTMLElement, signal: AbortSignal) => void} */
export function doorScreen(root, signal) {
  let name = "";

  /** @param {Door} door */
  function draw({ own, game, seats }) {
    const offers = seats.map((seat) => {
      const sit = async () => {
        await post(`games/${game}/seats/${seat.seat}`, { name });
        location.hash = `#/game/${game}`;
      };
      return button(".main.large", () => attempt(sit), `${words.take_seat}: ${seat.name}`);
    });
    const box = nameBox(words.your_name, "", (typed) => {
      name = typed;
    });
    return poster(
      words.title,
      offers.length ? [box, ...offers] : h("p.thinking", { role: "status" }, words.no_free_seat),
      own && h("a.button.large", { href: `#/game/${own}` }, words.back_to_game),
      languageSwitch(),
    );
  }

  new Connection("door", signal, {
    take({ door, failure }) {
      if (door) morph(root, draw(door));
      if (failure) morph(root, failurePoster(failure));
    },
  });
}
