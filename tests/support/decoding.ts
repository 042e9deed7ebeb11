// Holds generation and loss to what tests/models/decoding.py recorded.
import assert from "node:assert/strict";
import { flagsOf, widestGap } from "./checkpoints.ts";
import { json } from "./cli.ts";

/** The command line, with the arguments of the JavaScript API. */
export const commandLine = Object.fromEntries(["run", "eval"].map((name) => [name, (folder, ids, options) => json(name, folder, `--ids=${ids}`, ...flagsOf(options))]));

/** Returns the largest gap in any loss. */
export function assertDecodes(program, folder, prompt, { continued, scored }, tolerance) {
  const gaps = [];
  function compare(ids, options, loss) {
    const found = program.eval(folder, ids, options).loss;
    assert.equal(found.length, loss.length);
    gaps.push(widestGap(found, loss));
    assert.ok(gaps.at(-1) < tolerance, `a loss is ${gaps.at(-1)} off with ${JSON.stringify(options)}`);
  }
  for (const { options, generated, loss } of continued) {
    assert.deepEqual(program.run(folder, prompt, { ...options, generate: generated.length, ignore_eos: true }).generated, generated, JSON.stringify(options));
    compare([...prompt, ...generated], { ...options, prompt: prompt.length }, loss);
  }
  for (const { options, loss, ids = prompt } of scored) compare(ids, options, loss);
  return Math.max(...gaps);
}
