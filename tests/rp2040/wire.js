// What the models of displays share. They rebuild pictures from what is on the wire, and their
// protocols are written out again from the makers' documents, so that a mistake in the firmware shows.

/** @import { Board } from "./board.js" */
/**
 * @typedef {object} Part What is on the bench, which the firmware is not told.
 * @property {number[]} size In the display's own columns and rows.
 * @property {Record<string, number>} pins
 * @property {number[]} corner Where the glass is in its chip's memory.
 * @property {number} address On I²C.
 * @property {number} bytes Of each LED.
 * @property {number[]} memory The columns and rows that an LCD's chip is wired to have.
 * @property {number} [panels] In a HUB75 chain, each of which has the `size`.
 * @property {string} [path] Of a HUB75 panel's shift register.
 * @property {string} [rowDriver]
 *
 * @typedef {object} Wire
 * @property {Board} board
 * @property {Part} part
 * @property {(pixels: number[]) => void} show Takes a finished picture, in the display's own order.
 * @property {(name: string, value: number) => void} note Takes a measurement.
 * @property {() => "missing" | "stuck" | undefined} fault
 *
 * @typedef {(wire: Wire) => ((ns: number) => void) | void} Display Returns what watches PIO, if any.
 */

export const SPI_FUNCTION = 1;
export const I2C_FUNCTION = 3;
export const PIO_FUNCTION = 6;

/** @type {(board: Board, pins: number[], wanted: number) => boolean} */
export const routed = (board, pins, wanted) =>
  pins.every((pin) => board.chip.gpio[pin].functionSelect === wanted);

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
export const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Notes how strongly each of the display's pins is driven. @param {Wire} wire */
export function noteDrive({ board, part, note }) {
  for (const pin of Object.values(part.pins)) {
    note("milliamps", [2, 4, 8, 12][(board.chip.gpio[pin].padValue >> 4) & 3]);
  }
}
