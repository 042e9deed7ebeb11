import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "poslab";

const lab = await load();

test("an export does not ask for a click", () => {
  for (const lang of ["en", "zh"]) assert.doesNotMatch(lab.svg({ figures: "curves,dials", lang }), /Click|Move down|点击|上下移动/);
});

test("a causal bias is exported with its mask", () => {
  const { figures } = lab.show({ lab: "relative", text: "a b", causal: true, figures: "biases" });
  assert.deepEqual(figures.find(({ id }) => id === "biases.alibi").masked, [[false, true], [false, false]]);
});
