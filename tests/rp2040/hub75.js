// A chain of HUB75 panels with FM6126A chips. Pixels go a panel at a time, from the one at the board.

import { address, watchScan } from "./scanned.js";
import { list } from "./wire.js";

/** @import { Display } from "./wire.js" */

const [UPPER, LOWER] = [0, 1];

/** Lists a row's LEDs between two columns. @type {(row: number, a: number, b: number) => number[][]} */
const run = (row, from, to) =>
  list(Math.abs(to - from) + 1, (i) => [row, from + i * Math.sign(to - from)]);

/** @type {(width: number, period: number, make: (x: number) => number[][][]) => number[][]} */
const repeat = (width, period, make) => list(width / period, (i) => make(i * period)).flat(2);

/**
 * The path of a shift register through the two rows that it lights, from its far end. The names are
 * those of rpi-rgb-led-matrix.
 * @type {Record<string, (width: number) => number[][]>}
 */
const PATHS = {
  plain: (width) => run(UPPER, 0, width - 1),
  Stripe: (width) => [...run(LOWER, 0, width - 1), ...run(UPPER, 0, width - 1)],
  ZnMirrorZStripe: (width) =>
    repeat(width, 8, (x) => [run(UPPER, x, x + 3), run(LOWER, x, x + 7), run(UPPER, x + 4, x + 7)]),
  InversedZStripe: (width) => repeat(width, 8, (x) => [run(LOWER, x, x + 7), run(UPPER, x + 7, x)]),
  P3Outdoor64x64: (width) => repeat(width, 1, (x) => [run(LOWER, x, x), run(UPPER, x, x)]),
};

/** @type {(bits: number, count: number) => number[]} */
const setBits = (bits, count) => list(count, (bit) => bit).filter((bit) => (bits >> bit) & 1);

/** A shift register that is clocked by A. @param {number} data @param {number} enable */
function shiftRegister(data, enable) {
  let bits = 0;
  let before = 0;
  return (/** @type {number} */ pins) => {
    // The data has to be there before the clock rises.
    if (pins & ~before & 1 && (before >> enable) & 1) bits = (bits << 1) | ((before >> data) & 1);
    before = pins;
    return bits;
  };
}

/** The chips that switch rows on. @type {Record<string, (scan: number) => (pins: number) => number[]>} */
const ROW_DRIVERS = {
  binary: (scan) => (pins) => [pins % 2 ** Math.ceil(Math.log2(scan))],
  // Its E is wired to ground, so nothing works while that is driven.
  abcd: () => (pins) => (pins >> 4 ? [] : setBits(~pins, 4)),
  sm5266p: () => {
    const shift = shiftRegister(1, 2);
    return (pins) => setBits(shift(pins), 8).map((row) => row + (pins & 0b11000));
  },
  sm5368: (scan) => {
    const shift = shiftRegister(2, 1);
    return (pins) => setBits(shift(pins), scan);
  },
};

/** @type {Display} */
export function hub75(wire) {
  const { size, pins, panels = 1, path: pathName = "plain", rowDriver = "binary" } = wire.part;
  const [width, height] = size;
  const path = PATHS[pathName](width);
  const scan = height / 2 / (path.length / width);
  const rows = ROW_DRIVERS[rowDriver](scan);
  return watchScan(wire, {
    pixels: panels * width * height,
    clocks: panels * path.length,
    dataPins: ["r0", "g0", "b0", "r1", "g1", "b1"].map((name) => pins[name]),
    registers: [
      [11, "0111111111111111"],
      [12, "0000000001000000"],
    ],
    rows: (levels) => rows(address(wire, levels)),
    channel(row, place, line) {
      const panel = panels - 1 - Math.floor(place / path.length);
      const [band, x] = path[place % path.length];
      const y = row + band * scan + (line < 3 ? 0 : height / 2);
      return 3 * ((panel * height + y) * width + x) + (line % 3);
    },
  });
}
