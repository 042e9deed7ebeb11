// The product with a checkpoint's weights, in an engine with relaxed SIMD and in one without, such as Safari's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "poslab";
import { checkpoint, widestGap } from "../support/checkpoints.ts";

test("both engines give a checkpoint's numbers, and train to the same bits", async (context) => {
  const set = context.mock.method(WebAssembly.Table.prototype, "set");
  const fused = await load();
  context.mock.method(WebAssembly, "validate", () => false);
  const plain = await load();
  assert.equal(set.mock.callCount(), 1);

  for (const dtype of ["F32", "BF16", "F16"]) {
    const files = checkpoint("qwen3", { dtype });
    const [one, other] = [fused, plain].map((lab) => lab.run(files, [5, 9, 200, 31, 7], { generate: 8 }));
    assert.ok(widestGap(one.logits, other.logits) < 1e-4, dtype);
    assert.deepEqual(one.generated, other.generated);
  }
  assert.deepEqual(...[fused, plain].map((lab) => lab.train({ task: "lookback", encoding: "rope", steps: 100 })));
});
