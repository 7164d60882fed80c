// What the panels share that have no memory, and are lit a few rows at a time through shift registers.
// Pixels are 0xRRGGBB: each LED's time lit in a refresh, in units of the shortest.

import { list, noteDrive, PIO_FUNCTION, routed } from "./wire.js";

/** @import { Wire } from "./wire.js" */
/**
 * @typedef {object} Matrix
 * @property {number} pixels
 * @property {number} clocks The length of its shift register.
 * @property {number[]} dataPins
 * @property {[number, string][]} registers Each one's clocks with the latch high, and its 16 bits.
 * @property {(levels: number) => number[]} rows Takes each change of the pins, and gives the rows
 *   that are switched on.
 * @property {(row: number, place: number, line: number) => number} channel Gives three times the
 *   pixel, plus 0 to 2 for red to blue, that a bit of the register lights. Place 0 is sent first.
 */

/** The chips stay dark until their registers are written. @param {Wire} wire @param {Matrix} matrix */
function watchStartUp({ board, part }, { clocks, dataPins, registers }) {
  const { clock, latch, oe } = part.pins;
  /** @type {Map<number, string>} */
  const written = new Map();
  let bits = "";
  let latchedClocks = 0;
  board.chip.gpio[clock].addListener(() => {
    if (!board.isHigh(clock) || !board.isHigh(oe) || routed(board, [clock], PIO_FUNCTION)) return;
    const levels = dataPins.map((pin) => Number(board.isHigh(pin)));
    bits += levels.every((level) => level === levels[0]) ? levels[0] : "?";
    latchedClocks += Number(board.isHigh(latch));
  });
  board.chip.gpio[latch].addListener(() => {
    if (board.isHigh(latch) || latchedClocks === 0) return;
    written.set(latchedClocks, bits);
    bits = "";
    latchedClocks = 0;
  });
  const chips = Math.ceil(clocks / 16);
  return () => registers.every(([key, value]) => written.get(key) === value.repeat(chips));
}

/** @param {Wire} wire @param {Matrix} matrix @returns {(ns: number) => void} */
export function watchScan(wire, matrix) {
  const { board, part, show, note } = wire;
  const [clock, latch, blank] = ["clock", "latch", "oe"].map((name) => 1 << part.pins[name]);
  const addressMask = addressPins(wire).reduce((mask, pin) => mask | (1 << pin), 0);
  const dataMask = matrix.dataPins.reduce((mask, pin) => mask | (1 << pin), 0);
  const isAwake = watchStartUp(wire, matrix);

  /** The levels of all pins at each clock. @type {number[]} */
  let shifted = [];
  let latched = shifted;
  const lightNs = new Float64Array(matrix.pixels * 3);
  const at = { clock: 0, latch: 0, lit: 0, dark: 0, refresh: 0, address: 0 };
  let before = blank;
  let rows = matrix.rows(0);
  let lastRow = 0;
  let shortest = Infinity;
  let last = "";

  const finishRefresh = (/** @type {number} */ ns) => {
    const level = (/** @type {number} */ led) => Math.round(lightNs[led] / shortest);
    const pixels = list(
      matrix.pixels,
      (i) => (level(3 * i) << 16) | (level(3 * i + 1) << 8) | level(3 * i + 2),
    );
    if (pixels.join() !== last) show(pixels);
    if (at.refresh > 0) note("refresh", ns - at.refresh);
    noteDrive(wire);
    last = pixels.join();
    lightNs.fill(0);
    at.refresh = ns;
  };
  const finishPass = (/** @type {number} */ ns) => {
    if (rows[0] < lastRow) finishRefresh(ns);
    lastRow = rows[0];
    shortest = Math.min(shortest, ns - at.lit);
    for (const [place, levels] of latched.entries()) {
      if ((levels & dataMask) === 0) continue;
      if (board.isWritingFlash) note("litDuringFlash", 1);
      for (const [line, pin] of matrix.dataPins.entries()) {
        if (((levels >> pin) & 1) === 0) continue;
        for (const row of rows) lightNs[matrix.channel(row, place, line)] += ns - at.lit;
      }
    }
  };

  return (ns) => {
    const now = board.chip.pio[0].pinValues & board.chip.pio[0].pinDirections;
    const rose = now & ~before;
    const fell = before & ~now;
    if (rose & clock) {
      if (shifted.push(now) > 1) note("clock", ns - at.clock);
      at.clock = ns;
    }
    if (rose & blank) {
      const isDriven = routed(board, Object.values(part.pins), PIO_FUNCTION);
      if (isDriven && isAwake()) finishPass(ns);
      at.dark = ns;
    }
    if ((rose | fell) & addressMask) {
      note("darkToAddress", now & blank ? ns - at.dark : 0);
      note("addressHeld", ns - at.address);
      at.address = ns;
      rows = matrix.rows(now);
    }
    if (rose & latch) {
      latched = shifted.slice(-matrix.clocks);
      shifted = [];
    }
    if (fell & latch) at.latch = ns;
    if (fell & blank) {
      note("latchToLit", ns - at.latch);
      at.lit = ns;
    }
    before = now;
  };
}

/** @param {Wire} wire */
const addressPins = ({ part }) =>
  [..."abcde"].map((name) => part.pins[name]).filter((pin) => pin !== undefined);

/** Reads the address pins as a number, with A lowest. @param {Wire} wire @param {number} levels */
export const address = (wire, levels) =>
  addressPins(wire).reduce((sum, pin, bit) => sum | (((levels >> pin) & 1) << bit), 0);
