// The displays on SPI.

import { list, noteDrive, routed, SPI_FUNCTION } from "./wire.js";

/** @import { Display, Wire } from "./wire.js" */

const CONTROL_0 = 0x00;
const MODE_3 = 0xc0;

/** @param {Wire} wire @param {(byte: number) => void} onByte */
function listen({ board, part }, onByte) {
  const { clock, data } = part.pins;
  const bus = board.chip.spi[(clock >> 3) % 2];
  bus.onTransmit = (byte) => {
    if (routed(board, [clock, data], SPI_FUNCTION)) onByte(byte);
    bus.completeTransmit(0);
  };
  return bus;
}

const INVERSION_OFF = 0x20;
const INVERSION_ON = 0x21;

/**
 * @typedef {object} Glass
 * @property {number[]} needs The commands without which it shows no right picture.
 * @property {boolean} [isMirrored] Whether the memory's first column is at its right.
 */

/** @type {Display} */
export const st7789 = (wire) => lcd(wire, { needs: [INVERSION_ON] });
/** @type {Display} */
export const st7735 = (wire) => lcd(wire, { needs: [INVERSION_OFF, 0xc0, 0xc5] });
/** @type {Display} */
export const ili9341 = (wire) =>
  lcd(wire, { needs: [INVERSION_OFF, 0xc0, 0xc5], isMirrored: true });
/** @type {Display} */
export const gc9a01 = (wire) =>
  lcd(wire, { needs: [INVERSION_ON, 0xfe, 0xef, 0x62, 0x63, 0x64, 0x66, 0x67], isMirrored: true });

/** Pixels are RGB565. @param {Wire} wire @param {Glass} glass */
function lcd(wire, { needs, isMirrored }) {
  const { board, part, show, note } = wire;
  const { dc, cs, reset, clock } = part.pins;
  const [width, height] = part.size;
  const [across, down] = part.memory;
  const memory = new Uint16Array(across * down);
  /** @type {Map<number, number[]>} */
  const received = new Map();
  /** @type {number[]} */
  let data = [];
  let command = 0;
  let wasReset = false;

  const range = (/** @type {number} */ of) => {
    const [a, b, c, d] = received.get(of) ?? [];
    return { first: a * 256 + b, length: c * 256 + d - (a * 256 + b) + 1 };
  };
  const store = () => {
    const order = received.get(0x36)?.[0] ?? 0;
    const columns = range(0x2a);
    const rows = range(0x2b);
    for (let i = 0; i < data.length / 2; i++) {
      const x = columns.first + (i % columns.length);
      const y = rows.first + Math.floor(i / columns.length);
      const [column, row] = order & 0x20 ? [y, x] : [x, y];
      const isFromRight = Boolean(order & 0x40) !== Boolean(isMirrored);
      const at =
        (order & 0x80 ? down - 1 - row : row) * across +
        (isFromRight ? across - 1 - column : column);
      memory[at] = data[2 * i] * 256 + data[2 * i + 1];
    }
    note("bgr", Number((order & 0x08) !== 0));
  };
  const isReady = () =>
    [0x11, 0x29, ...needs].every((sent) => received.has(sent)) && received.get(0x3a)?.[0] === 0x55;
  const isInMode3 = () =>
    (bus.readUint32(CONTROL_0) & MODE_3) === MODE_3 && routed(board, [clock], SPI_FUNCTION);

  const bus = listen(wire, (byte) => {
    if ((cs !== undefined && board.isHigh(cs)) || !isInMode3()) return;
    if (board.isHigh(dc)) data.push(byte);
    else {
      command = byte;
      data = [];
      received.set(command, data);
      wasReset ||= command === 0x01;
      if (command === 0x11) note("setUpMs", board.clock.nanos / 1e6);
    }
    if (command !== 0x2c || data.length !== 2 * width * height || !isReady() || !wasReset) return;
    store();
    noteDrive(wire);
    const [left, top] = part.corner;
    const at = (/** @type {number} */ i) =>
      (top + Math.floor(i / width)) * across + left + (i % width);
    show(list(width * height, (i) => memory[at(i)]));
  });
  // With no CS, a clock that rose after the reset would count as the first bit.
  board.chip.gpio[reset]?.addListener(() => {
    wasReset = board.isHigh(reset) && isInMode3();
  });
}

/** Pixels are 0 or 1, a module at a time. The first word sent ends up in the first. @type {Display} */
export function max7219(wire) {
  const { board, part, show, note } = wire;
  const count = (part.size[0] * part.size[1]) / 64;
  // They power up shut down, and in any mode.
  /** @type {number[][]} */
  const modules = list(count, () => list(16, (register) => (register === 0x0c ? 0 : 1)));
  /** @type {number[]} */
  let shifted = [];
  listen(wire, (byte) => {
    shifted = [...shifted, byte].slice(-2 * count);
  });
  board.chip.gpio[part.pins.cs].addListener(() => {
    if (!board.isHigh(part.pins.cs) || shifted.length < 2 * count) return;
    for (const [index, registers] of modules.entries()) {
      registers[shifted[2 * index]] = shifted[2 * index + 1];
    }
    const isOn = modules.every((m) => [m[0x09], m[0x0b], m[0x0c], m[0x0f]].join() === "0,7,1,0");
    if (shifted[0] !== 0x0c || !isOn) return;
    noteDrive(wire);
    note("intensity", modules[0][0x0a]);
    show(list(64 * count, (i) => (modules[i >> 6][1 + ((i >> 3) % 8)] >> (7 - (i % 8))) & 1));
  });
}

/** Pixels are an LED's three bytes, the first one highest. It suits SK9822s too. @type {Display} */
export function apa102(wire) {
  const count = wire.part.size[0];
  /** @type {number[]} */
  let leds = [];
  let word = 0;
  let bytes = 0;
  let zeroBits = 0;
  const bus = listen(wire, (byte) => {
    if (bus.readUint32(CONTROL_0) & MODE_3) return;
    const isBetweenLeds = bytes === 0;
    if (isBetweenLeds && byte === 0) zeroBits += 8;
    else if (leds.length < count && (zeroBits >= 32 || leds.length > 0)) {
      word = ((word << 8) | byte) >>> 0;
      bytes = (bytes + 1) % 4;
      if (bytes === 0) leds.push(word);
      if (bytes === 0) zeroBits = 0;
    }
    // An SK9822 needs 32 zeros, and then each LED of the chain needs half a clock.
    if (leds.length < count || zeroBits < 32 + count / 2) return;
    noteDrive(wire);
    wire.show(leds.map((led) => (led >>> 24 === 0xff ? led & 0xffffff : 0)));
    leds = [];
    zeroBits = 0;
  });
}
