import { load } from "./load.js";

const lifelet = await load(() => {});
/** @type {{ name: string, step_ms: number, frame_ms: number }[]} */
const rows = JSON.parse(lifelet.benchmark());
const lines = rows.map(
  (row) => `${row.name}: step ${row.step_ms.toFixed(3)} ms, frame ${row.frame_ms.toFixed(3)} ms`,
);
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
results.textContent = lines.join("\n");
