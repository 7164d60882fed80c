// Models of the displays, which rebuild pictures from what is on the wire. Pins and protocols are
// written out here again, from the makers' documents, so that a mistake in the firmware shows.

/** @import { Board } from "./board.js" */
/**
 * @typedef {object} Wire
 * @property {Board} board
 * @property {number[] | undefined} size The width and height of a HUB75 panel that is not 64×32.
 * @property {(pixels: number[]) => void} show Takes a finished picture, in reading order.
 * @property {(name: string, value: number) => void} note Takes a measurement.
 * @property {() => "missing" | "stuck" | undefined} fault
 * @typedef {(wire: Wire) => ((ns: number) => void) | void} Display Returns what watches PIO, if any.
 */

const I2C_FUNCTION = 3;
const SPI_FUNCTION = 1;
const PIO_FUNCTION = 6;

/** @type {(board: Board, pins: number[], wanted: number) => boolean} */
const routed = (board, pins, wanted) =>
  pins.every((pin) => board.chip.gpio[pin].functionSelect === wanted);

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Pixels are 0 or 1. @type {Display} */
function ssd1306({ board, show, note, fault }) {
  const bus = board.chip.i2c[0];
  const arguments2 = [0x21, 0x22];
  const arguments1 = [0x20, 0x81, 0x8d, 0xa8, 0xd3, 0xd5, 0xd9, 0xda, 0xdb];
  /** @type {Map<number, number[]>} */
  const settings = new Map();
  const memory = new Uint8Array(1024);
  /** @type {number[]} */
  let message = [];
  let at = 0;
  const isReady = () =>
    [0xaf, 0xa1, 0xc8].every((command) => settings.has(command)) &&
    settings.get(0x20)?.[0] === 0 &&
    settings.get(0x8d)?.[0] === 0x14 &&
    `${settings.get(0x21)},${(settings.get(0x22) ?? []).map((page) => page & 7)}` === "0,127,0,7";

  // A bus that is held low finishes its transfer, unanswered, only when it is let go.
  const release = board.clock.createAlarm(() => {
    if (fault()) release.schedule(1e6);
    else bus.completeConnect(false);
  });
  bus.onConnect = (address) => {
    message = [];
    if (fault()) {
      note("refusals", 1);
      settings.clear();
    }
    if (fault() === "stuck") release.schedule(1e6);
    else bus.completeConnect(!fault() && address === 0x3c && routed(board, [4, 5], I2C_FUNCTION));
  };
  bus.onWriteByte = (byte) => {
    message.push(byte);
    bus.completeWrite(true);
  };
  bus.onStop = () => {
    const [control, ...bytes] = message;
    while (control === 0 && bytes.length > 0) {
      const [command] = bytes.splice(0, 1);
      const count = arguments2.includes(command) ? 2 : Number(arguments1.includes(command));
      settings.set(command, bytes.splice(0, count));
      if (command === 0x22) at = 0;
    }
    for (const byte of control === 0x40 ? bytes : []) {
      memory[at++] = byte;
      if (at === memory.length && isReady()) {
        show(list(128 * 64, (i) => (memory[(i >> 10) * 128 + (i % 128)] >> ((i >> 7) % 8)) & 1));
      }
      at %= memory.length;
    }
    message = [];
    bus.completeStop();
  };
}

/** Pixels are RGB565. @type {Display} */
function st7789({ board, show }) {
  const [dc, cs, reset] = [8, 9, 12];
  /** @type {Map<number, number[]>} */
  const received = new Map();
  /** @type {number[]} */
  let data = [];
  let command = 0;
  const isReady = () =>
    [0x11, 0x21, 0x29].every((sent) => received.has(sent)) &&
    [0x3a, 0x2a, 0x2b].map((sent) => received.get(sent)).join() === "85,0,0,0,239,0,0,0,239";
  board.chip.spi[1].onTransmit = (byte) => {
    if (!board.isHigh(cs) && board.isHigh(reset) && routed(board, [10, 11], SPI_FUNCTION)) {
      if (board.isHigh(dc)) data.push(byte);
      else {
        command = byte;
        data = [];
        received.set(command, data);
      }
      if (command === 0x2c && data.length === 2 * 240 * 240 && isReady()) {
        show(list(240 * 240, (i) => data[2 * i] * 256 + data[2 * i + 1]));
      }
    }
    board.chip.spi[1].completeTransmit(0);
  };
}

/** Pixels are 0 or 1. The first word sent ends up in the leftmost module. @type {Display} */
function max7219({ board, show }) {
  // They power up shut down, and in any mode.
  /** @type {number[][]} */
  const modules = list(4, () => list(16, (register) => (register === 0x0c ? 0 : 1)));
  /** @type {number[]} */
  let shifted = [];
  board.chip.spi[0].onTransmit = (byte) => {
    if (routed(board, [18, 19], SPI_FUNCTION)) shifted = [...shifted, byte].slice(-8);
    board.chip.spi[0].completeTransmit(0);
  };
  board.chip.gpio[17].addListener(() => {
    if (!board.isHigh(17) || shifted.length < 8) return;
    for (const [index, registers] of modules.entries()) {
      registers[shifted[2 * index]] = shifted[2 * index + 1];
    }
    const isOn = modules.every((m) => [m[0x09], m[0x0b], m[0x0c], m[0x0f]].join() === "0,7,1,0");
    if (shifted[0] === 0x0c && isOn) {
      show(list(32 * 8, (i) => (modules[(i % 32) >> 3][1 + (i >> 5)] >> (7 - (i % 8))) & 1));
    }
  });
}

/** Pixels are 0xRRGGBB, from a serpentine chain that takes green first. @type {Display} */
function ws2812({ board, show, note }) {
  /** @type {number[]} */
  let bits = [];
  let [wasHigh, edgeNs] = [false, 0];
  return (ns) => {
    if (wasHigh === (board.isHigh(16) && routed(board, [16], PIO_FUNCTION))) return;
    const width = ns - edgeNs;
    [wasHigh, edgeNs] = [!wasHigh, ns];
    if (wasHigh) {
      note(bits.length === 0 ? "reset" : `low${bits.at(-1)}`, width);
      return;
    }
    bits.push(Number(width > 500));
    note(`high${bits.at(-1)}`, width);
    if (bits.length < 256 * 24) return;
    const byte = (/** @type {number} */ at) => Number.parseInt(bits.slice(at, at + 8).join(""), 2);
    const leds = list(256, (i) => 24 * (i & 16 ? i ^ 15 : i));
    show(leds.map((at) => (byte(at + 8) << 16) | (byte(at) << 8) | byte(at + 16)));
    bits = [];
  };
}

/** Pixels are 0xRRGGBB: each LED's time lit in a refresh, in units of the shortest. @type {Display} */
function hub75({ board, size, show, note }) {
  const [width, height] = size ?? [64, 32];
  const [clock, latch, blank] = [1 << 11, 1 << 12, 1 << 13];
  const pins = list(14, (pin) => pin);
  /** @type {number[]} */
  let shifted = [];
  let latched = shifted;
  let lightNs = list(width * height * 3, () => 0);
  let [before, litAt, refreshedAt, lastRow, shortest, last] = [blank, 0, 0, 0, Infinity, ""];
  return (ns) => {
    const now = board.chip.pio[0].pinValues & board.chip.pio[0].pinDirections;
    const [rose, fell, row] = [now & ~before, before & ~now, (before >> 6) & 31];
    before = now;
    if (rose & clock) shifted.push(now & 63);
    if (rose & latch) [latched, shifted] = [shifted.slice(-width), []];
    if (fell & blank) litAt = ns;
    if (!(rose & blank) || !routed(board, pins, PIO_FUNCTION)) return;
    if (row < lastRow) {
      const level = (/** @type {number} */ at) => Math.round(lightNs[at] / shortest);
      const pixels = list(
        width * height,
        (i) => (level(3 * i) << 16) | (level(3 * i + 1) << 8) | level(3 * i + 2),
      );
      if (pixels.join() !== last) show(pixels);
      if (refreshedAt > 0) note("refresh", ns - refreshedAt);
      [last, lightNs, refreshedAt] = [pixels.join(), lightNs.fill(0), ns];
    }
    [lastRow, shortest] = [row, Math.min(shortest, ns - litAt)];
    for (const [x, colors] of latched.entries()) {
      for (let pin = 0; pin < 6; pin++) {
        const y = row + (pin < 3 ? 0 : height / 2);
        lightNs[3 * (width * y + x) + (pin % 3)] += ((colors >> pin) & 1) * (ns - litAt);
      }
    }
  };
}

/** @type {Record<string, Display>} */
export const displays = { ssd1306, st7789, max7219, ws2812, hub75 };
