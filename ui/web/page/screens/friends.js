// The host's side of a game with friends: the invitation, and where each person plays.

/** @import { Friends, Tap } from "../core/types.js" */
import { showDialog } from "../core/dialogs.js";
import { button, h } from "../core/dom.js";
import { words } from "../core/words.js";
import { homeLink, poster } from "../drawing/controls.js";
import { drawLink } from "../drawing/links.js";
import { afterGameButtons } from "./result.js";

/**
 * @param {Friends} friends
 * @param {(tap: Tap) => void} send
 */
function seating({ invitation, seats }, send) {
  const places = { here: words.seat_here, free: words.seat_free, taken: words.seat_taken };
  const rows = seats.map(({ seat, name, place }) => {
    /** @param {string} word @param {string} label */
    const change = (word, label) => button("", () => send({ do: "seat", number: seat, word }), label);
    return h(
      `li.seat-${seat}`,
      { "data-key": seat },
      h("p", {}, h("strong", {}, name), h("span.quiet", { class: { thinking: place === "free" } }, places[place])),
      h(
        "div.buttons",
        { "data-key": place },
        place === "free" && [change("here", words.play_here), change("bot", words.give_to_bot)],
        place !== "free" && change("free", place === "here" ? words.move_to_phone : words.free_seat),
      ),
    );
  });
  return h("div.seating", {}, h("div", {}, h("p", {}, words.invite), h("ul", {}, rows)), drawLink(invitation));
}

/**
 * @param {Friends} friends
 * @param {(tap: Tap) => void} send
 */
export function showFriends(friends, send) {
  showDialog("friends", words.friends, seating(friends, send));
}

/**
 * For a host whose friends have all the seats.
 * @param {string} game
 * @param {boolean} isOver
 * @param {Friends | undefined} friends
 * @param {(tap: Tap) => void} send
 */
export function unseatedPoster(game, isOver, friends, send) {
  if (isOver) return poster(words.game_over, afterGameButtons(game, false));
  return poster(words.friends, friends && seating(friends, send), homeLink());
}
