// The SSD1306 and the SH1106. Pixels are 0 or 1.

import { I2C_FUNCTION, list, routed } from "./wire.js";

/** @import { Display, Wire } from "./wire.js" */

const SHARED_WITH_ARGUMENT = [0x81, 0xa8, 0xd3, 0xd5, 0xd9, 0xda, 0xdb];

/** @type {Display} */
export const ssd1306 = (wire) =>
  oled(wire, 128, [0x20, 0x8d], (set) => set.get(0x8d) === 0x14 && set.get(0x20) === 2);

/** It has no 0x20 or 0x8D, and would take their arguments for columns. @type {Display} */
export const sh1106 = (wire) =>
  oled(wire, 132, [0xad], (set) => set.get(0xad) === 0x8b && !set.has(0x20) && !set.has(0x8d));

/**
 * @param {Wire} wire
 * @param {number} columns In the chip's memory.
 * @param {number[]} ownWithArgument The commands that only this chip has.
 * @param {(settings: Map<number, number>) => boolean} isPowered
 */
function oled(wire, columns, ownWithArgument, isPowered) {
  const { part, show, note } = wire;
  const [width, height] = part.size;
  const withArgument = [...SHARED_WITH_ARGUMENT, ...ownWithArgument];
  /** @type {Map<number, number>} */
  const settings = new Map();
  const memory = list(8, () => new Uint8Array(columns));
  let page = 0;
  let column = 0;
  let isComplete = false;
  const isReady = () =>
    isPowered(settings) &&
    [0xaf, 0xa1, 0xc8].every((command) => settings.has(command)) &&
    settings.get(0xa8) === height - 1 &&
    settings.get(0xda) === (width === 128 && height === 32 ? 0x02 : 0x12);

  const obey = (/** @type {number[]} */ bytes) => {
    while (bytes.length > 0) {
      const command = bytes.shift() ?? 0;
      settings.set(command, withArgument.includes(command) ? (bytes.shift() ?? 0) : 0);
      if (command >> 4 === 0x0) column = (column & 0xf0) | command;
      if (command >> 4 === 0x1) column = (column & 0x0f) | ((command & 0x0f) << 4);
      if (command >> 4 === 0xb) page = command & 7;
      if (command === 0x81) note("contrast", settings.get(command) ?? 0);
    }
  };
  const onMessage = (/** @type {number[]} */ [control, ...bytes]) => {
    if (control === 0x00) obey(bytes);
    if (control === 0x40) {
      for (const byte of bytes) memory[page][column++] = byte;
      isComplete = page === height / 8 - 1;
    }
    if (!isComplete || !isReady()) return;
    isComplete = false;
    const byte = (/** @type {number} */ i) =>
      memory[Math.floor(i / width / 8)][part.corner[0] + (i % width)];
    show(list(width * height, (i) => (byte(i) >> (Math.floor(i / width) % 8)) & 1));
  };
  listen(wire, onMessage, () => settings.clear());
}

/**
 * @param {Wire} wire
 * @param {(message: number[]) => void} onMessage
 * @param {() => void} onUnplugged
 */
function listen({ board, part, note, fault }, onMessage, onUnplugged) {
  const { sda, scl } = part.pins;
  const bus = board.chip.i2c[(sda >> 1) % 2];
  /** @type {number[]} */
  let message = [];

  // A bus that was held low stays so until it is clocked free.
  let pulsesOwed = 0;
  board.chip.gpio[scl].addListener(() => {
    const pin = board.chip.gpio[scl];
    const isPulledLow = pin.functionSelect !== I2C_FUNCTION && pin.outputEnable && !pin.outputValue;
    if (isPulledLow && !fault()) pulsesOwed = Math.max(pulsesOwed - 1, 0);
  });
  const isStuck = () => fault() === "stuck" || pulsesOwed > 0;
  const release = board.clock.createAlarm(() => {
    if (fault()) release.schedule(1e6);
    else bus.completeConnect(false);
  });

  bus.onConnect = (address) => {
    message = [];
    if (fault()) {
      note("refusals", 1);
      onUnplugged();
    }
    if (fault() === "stuck") pulsesOwed = 9;
    const isAddressed = address === part.address && routed(board, [sda, scl], I2C_FUNCTION);
    if (isStuck()) release.schedule(1e6);
    else bus.completeConnect(!fault() && isAddressed);
  };
  bus.onWriteByte = (byte) => {
    message.push(byte);
    bus.completeWrite(true);
  };
  bus.onStop = () => {
    onMessage(message);
    message = [];
    bus.completeStop();
  };
}
