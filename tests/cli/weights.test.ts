import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "poslab";
import { checkpoint, recorded } from "../support/checkpoints.ts";

const lab = await load();

test("a model that is too large is told the bytes of its own type", () => {
  const { config } = recorded.models.gpt2;
  const dim = 12_000;
  // A block of GPT-2 has 12 dim² weights, and the rest is under 1% here.
  const numbers = config.n_layer * 12 * dim ** 2;
  for (const [dtype, size] of [["F32", 4], ["F16", 2], ["BF16", 2]]) {
    const files = { ...checkpoint("gpt2", { dtype }), "config.json": JSON.stringify({ ...config, n_embd: dim, n_inner: 4 * dim }) };
    assert.throws(() => lab.run(files, [1]), ({ message }) => Math.abs((1e9 * /take ([\d.]+) GB/.exec(message)[1]) / (size * numbers) - 1) < 0.03, dtype);
  }
});
