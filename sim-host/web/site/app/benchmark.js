import { load, webAssemblyError } from "./load.js";

/** Runs the benchmark, and returns a line for each world. */
async function measure() {
  const lifelet = await load(() => {});
  /** @type {{ name: string, step_ms: number, frame_ms: number }[]} */
  const rows = JSON.parse(lifelet.benchmark());
  const lines = rows.map(
    (row) => `${row.name}: step ${row.step_ms.toFixed(3)} ms, frame ${row.frame_ms.toFixed(3)} ms`,
  );
  return lines.join("\n");
}

const results = /** @type {HTMLElement} */ (document.getElementById("results"));
results.textContent = webAssemblyError() ?? (await measure());
