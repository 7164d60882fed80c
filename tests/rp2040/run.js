// Boots UF2 files, and prints as JSON the pictures that reach the display.
//
//   node run.js DISPLAY FILE.uf2... --frames N [--size WxH] [--press FRAME:PIN] [--fault KIND:FROM_MS:TO_MS]

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Board } from "./board.js";
import { displays } from "./displays.js";

/** Firmware that has shown nothing for this long has hung. */
const PATIENCE_NS = 4e9;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    frames: { type: "string" },
    size: { type: "string" },
    press: { type: "string" },
    fault: { type: "string" },
  },
});
const [display, ...files] = positionals;
const [pressAfter, pressPin] = (values.press ?? "").split(":").map(Number);
const [faultKind, ...faultMs] = (values.fault ?? "").split(":");

const board = new Board(files.map((file) => readFileSync(file)));
/** @type {number[][]} */
const frames = [];
/** @type {number[]} */
const shownMs = [];
/** The least and greatest of each measurement. @type {Record<string, [number, number]>} */
const ranges = {};

const onPio = displays[display]({
  board,
  size: values.size?.split("x").map(Number),
  show(pixels) {
    shownMs.push(board.clock.nanos / 1e6);
    if (frames.push(pixels) === pressAfter) board.press(pressPin);
  },
  note(name, value) {
    const [least, greatest] = ranges[name] ?? [value, value];
    ranges[name] = [Math.min(least, value), Math.max(greatest, value)];
  },
  fault() {
    const ms = board.clock.nanos / 1e6;
    if (!(ms >= Number(faultMs[0]) && ms < Number(faultMs[1]))) return undefined;
    return faultKind === "stuck" ? "stuck" : "missing";
  },
});

const wanted = Number(values.frames);
const watch = onPio ?? (() => {});
while (frames.length < wanted && board.clock.nanos < (shownMs.at(-1) ?? 0) * 1e6 + PATIENCE_NS) {
  board.step(watch);
}
const asleep = board.sleptNs / board.clock.nanos;
const stack = board.stackTop - board.stackLow;
console.log(JSON.stringify({ frames, shownMs, ranges, asleep, stack }));
