// make test-models: the numbers that the guide quotes from real checkpoints.
import assert from "node:assert/strict";
import { test } from "node:test";
import recorded from "../../web/guide/recorded.json" with { type: "json" };
import { valueAt } from "../../web/tools/guide/numbers.ts";
import { json } from "../support/cli.ts";

for (const [name, { model, link, values }] of Object.entries(recorded)) {
  test(`the guide's record "${name}" is what ${model} gives`, () => {
    const report = json("show", "--link", link, "--folder", `build/models/${model}`);
    for (const [path, value] of Object.entries(values)) assert.equal(Number(valueAt(report, path).toPrecision(4)), value, path);
  });
}
