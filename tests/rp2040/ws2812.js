// A chain of addressable LEDs. A pixel is an LED's bytes, the first one highest.

import { list, noteDrive, PIO_FUNCTION, routed } from "./wire.js";

/** @import { Display } from "./wire.js" */

/** @type {Display} */
export function ws2812(wire) {
  const { board, part, show, note } = wire;
  const { data } = part.pins;
  const count = part.size[0] * part.size[1];
  const bitsEach = 8 * part.bytes;
  /** @type {number[]} */
  let bits = [];
  let wasHigh = false;
  let edgeNs = 0;
  return (ns) => {
    if (wasHigh === (board.isHigh(data) && routed(board, [data], PIO_FUNCTION))) return;
    const width = ns - edgeNs;
    wasHigh = !wasHigh;
    edgeNs = ns;
    if (wasHigh) {
      note(bits.length === 0 ? "reset" : `low${bits.at(-1)}`, width);
      return;
    }
    bits.push(Number(width > 500));
    note(`high${bits.at(-1)}`, width);
    if (bits.length < count * bitsEach) return;
    noteDrive(wire);
    const digits = bits.join("");
    show(list(count, (i) => Number.parseInt(digits.slice(i * bitsEach, (i + 1) * bitsEach), 2)));
    bits = [];
  };
}
