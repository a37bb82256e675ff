// Who sits at the pad's table, its boxes, the invitation, and the table as text.

/** @import { Pad, Tap } from "../core/types.js" */
import { closeDialog, showDialog } from "../core/dialogs.js";
import { button, h, icon } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { address, post, Refusal } from "../core/server.js";
import { printed, words } from "../core/words.js";
import { boxSwitches, field } from "../drawing/controls.js";
import { drawLink } from "../drawing/links.js";

/** @param {string} pad */
async function showText(pad) {
  const path = `pads/${pad}/text`;
  const text = await (await fetch(address(path))).text();
  const box = h("textarea", { "aria-label": words.as_text, rows: 14, spellcheck: "false" }, text);
  const faults = h("p.faults", { role: "alert" });
  const save = async () => {
    try {
      await post(path, { text: /** @type {HTMLTextAreaElement} */ (box).value });
      closeDialog();
    } catch (error) {
      faults.textContent = error instanceof Refusal ? error.message : words.unreachable;
    }
  };
  const download = h("a.button", { href: address(path), download: "" }, icon("download"), words.download);
  showDialog("text", words.as_text, box, faults, h("div.buttons", {}, download, button(".main", save, words.save)));
}

/**
 * @param {Pad} pad
 * @param {string} name
 * @param {(tap: Tap) => void} send
 */
export function showTable({ players, own, taken, is_full, boxes, expansions, invitation }, name, send) {
  const isHost = printed.is_host;
  const seats = own.map((seat) => {
    const onchange = (/** @type {Event & {target: HTMLInputElement}} */ event) =>
      send({ do: "name", seat, word: event.target.value });
    const label = printed.seat_labels[seat];
    const box = { "aria-label": label, "data-key": players.length, placeholder: players[seat].name, onchange };
    const drop = { type: "button", "aria-label": `${words.remove}: ${players[seat].name}` };
    return field(
      label,
      h("input", { ...box, maxlength: printed.name_limit }),
      isHost && taken.includes(seat) && button("", () => send({ do: "free_seat", seat }), words.free_seat),
      isHost &&
        players.length > 1 &&
        h("button.plain", { ...drop, onclick: () => send({ do: "drop_player", seat }) }, icon("close")),
    );
  });
  const more = [
    h("div.buttons", {}, !is_full && button("", () => send({ do: "add_player" }), words.add_player), [
      button("", () => attempt(() => showText(name)), words.as_text),
    ]),
    boxSwitches(boxes, expansions, (line) => send({ do: "boxes", line })),
    invitation && h("p", {}, words.pad_invite),
    invitation && drawLink(invitation),
  ];
  showDialog("table", isHost ? words.table : words.name, seats, isHost ? more : []);
}
