// The score pad: a real table's forests, its result, and advice for it.

/** @import { Advice, Pad, Reply, Tap } from "../core/types.js" */
import { Connection } from "../core/connection.js";
import { closeDialog, openDialog } from "../core/dialogs.js";
import { button, h, icon, morph } from "../core/dom.js";
import { spendTap } from "../core/taps.js";
import { printed, words } from "../core/words.js";
import { failurePoster, poster } from "../drawing/controls.js";
import { drawForest, Picker } from "../pad/forest.js";
import { CardPicker, drawHands } from "../pad/hands.js";
import { drawResult } from "../pad/result.js";
import { showTable } from "../pad/table.js";
import { tool } from "../table/tools.js";
import { showAdvice } from "./advice.js";
import { languageSwitch, showMenu } from "./menu.js";

/** @type {(root: HTMLElement, signal: AbortSignal, name: string) => void} */
export function padScreen(root, signal, name) {
  /** @type {Pad} */
  let pad;
  let part = "forest"; // or "result", or "hands"
  const opened = () => pad && send({ do: "focus", seat: pad.spot.seat, number: pad.spot.tree, side: pad.spot.side });
  const connection = new Connection(`pads/${name}`, signal, { take, opened });
  const [picker, cards] = [new Picker(send, draw), new CardPicker(send)];

  /** @param {Tap} tap */
  function send(tap) {
    connection.send(tap);
    root.dataset.busy = "true";
  }

  /** @param {Reply} reply */
  function take(reply) {
    if (reply.failure) morph(root, failurePoster(reply.failure));
    if (reply.refusal && openDialog() === "advice") closeDialog();
    if (reply.advice && openDialog() === "advice") advise(reply.advice);
    if (reply.free_cards) cards.offer(reply.free_cards);
    if (reply.pad) {
      const hasMoved = JSON.stringify(pad?.spot) !== JSON.stringify(reply.pad.spot);
      pad = reply.pad;
      draw();
      if (openDialog() === "table") showTable(pad, name, send);
      if (hasMoved) root.querySelector(".cell.current, .new-tree.current")?.scrollIntoView({ block: "nearest" });
    }
    root.dataset.busy = String(connection.isBusy);
  }

  /** @param {Advice | null} advice Null while the coach thinks. */
  function advise(advice) {
    const frame = { title: words.advice, footer: h("p.quiet", {}, words.choose_played) };
    showAdvice(frame, advice, (line) => send({ do: "played", line: line.moves }));
    if (!advice) send({ do: "hint" });
  }

  /** @param {string} other */
  function turnTo(other) {
    part = other;
    draw();
  }

  function seatsToTake() {
    const sit = (/** @type {number} */ seat) => () => send({ do: "sit", seat });
    const free = pad.players.filter(({ seat }) => !pad.taken.includes(seat));
    return poster(
      words.which_seat,
      free.map((player) => button(".main.large", sit(player.seat), player.name)),
      !pad.is_full && button(".large", sit(pad.players.length), words.add_player),
      button("", () => turnTo("result"), words.result),
      languageSwitch(),
    );
  }

  function tabs() {
    return pad.players.map(({ seat, name, score }) => {
      const onclick = () => {
        part = "forest";
        send({ do: "focus", seat, number: -1 });
      };
      const attributes = { type: "button", "aria-pressed": part === "forest" && seat === pad.spot.seat, onclick };
      return h(`button.forester.seat-${seat}`, attributes, h("span", {}, name), h("b", {}, score));
    });
  }

  function draw() {
    if (!pad.own.length && part !== "result") return morph(root, seatsToTake());
    const undo = () => {
      spendTap();
      send({ do: "undo" });
    };
    const tools = [
      tool("undo", words.undo, "", undo, !pad.can_undo),
      tool("crown", words.result, "", () => turnTo("result")),
      pad.hands && tool("hint", words.advice, "", () => turnTo("hands")),
      tool("known", printed.is_host ? words.table : words.name, "", () => showTable(pad, name, send)),
      tool("menu", words.menu, "", () => showMenu()),
    ];
    const isOwn = pad.own.includes(pad.spot.seat);
    const parts = {
      forest: () => [drawForest(pad, isOwn, send), isOwn && picker.draw(pad)],
      result: () => [drawResult(pad, send)],
      hands: () => [pad.hands && drawHands(pad, pad.hands, { send, cards, advise: () => advise(null) })],
    };
    const home = printed.is_host && h("a.button.plain", { href: "#/", "aria-label": words.start_screen }, icon("home"));
    morph(
      root,
      h("div.pad", { "data-key": "pad", "data-part": part }, [
        h("h1.unseen", {}, words.pad),
        h("nav.foresters", { "aria-label": words.players }, home, tabs()),
        ...parts[/** @type {keyof typeof parts} */ (part)](),
        h("nav.tools", { "aria-label": words.menu }, tools),
      ]),
    );
  }
}
