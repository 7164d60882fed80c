// Pimoroni's Unicorns. One data line takes blue, green and red for each pixel, from the bottom right.

import { address, watchScan } from "./scanned.js";

/** @import { Display } from "./wire.js" */

/** @type {Display} */
export function unicorn(wire) {
  const [width, height] = wire.part.size;
  // The Cosmic's register goes along a row of its upper half, and then one of its lower.
  const rows = Math.min(height, 16);
  return watchScan(wire, {
    pixels: width * height,
    clocks: (3 * width * height) / rows,
    dataPins: [wire.part.pins.data],
    registers: [[11, "1111111111001110"]],
    rows: (levels) => [address(wire, levels)],
    channel(row, place) {
      const pixel = Math.floor(place / 3);
      const x = width - 1 - (pixel % width);
      const y = Math.floor(pixel / width) * rows + rows - 1 - row;
      return 3 * (y * width + x) + 2 - (place % 3);
    },
  });
}
