// An address for a phone, as a QR code and in full.

/** @import { Link } from "../core/types.js" */
import { h, svg } from "../core/dom.js";
import { words } from "../core/words.js";

const MARGIN = 4; // modules; readers need it clear

/** @param {Link} link */
export function drawLink({ address, code }) {
  const squares = code.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = code.length + 2 * MARGIN;
  const frame = { viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}`, role: "img", "aria-label": words.qr_code };
  return h(
    "div.link",
    {},
    svg("svg", frame, svg("path", { d: squares.join("") })),
    h("p.address", {}, address),
    h("p.quiet", {}, words.unencrypted),
  );
}
