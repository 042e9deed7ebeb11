// make monkey
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "../support/browser.ts";
import { monkey } from "../support/monkey.ts";

test("random actions cause no abort, no failed assertion, no NaN and no growth in memory", async (context) => {
  const site = await launch();
  context.after(site.close);
  const heaps = await monkey(site, Number(process.env.ACTIONS ?? 5000), Number(process.env.SEED ?? 1));
  const megabytes = (kind) => heaps.map((heap) => Math.round(heap[kind] / 1e5) / 10);
  const kinds = ["wasm", "used", "script"];
  for (const kind of kinds) context.diagnostic(`${kind} heap, MB: ${megabytes(kind).join(" ")}`);
  // A heap never shrinks, so it rises with the largest scene so far. That should have come by half time.
  for (const kind of kinds) assert.ok(megabytes(kind).at(-1) <= 1.25 * megabytes(kind)[4] + 1, kind);
});
