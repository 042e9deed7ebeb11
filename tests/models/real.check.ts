// make test-models: real checkpoints against Transformers, natively and as WebAssembly.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { load } from "poslab";
import { filesOf, flagsOf, widestGap } from "../support/checkpoints.ts";
import { json } from "../support/cli.ts";

const recorded = globSync("build/models/*/*/expected.json");
assert.equal(recorded.length, 4);

for (const path of recorded) {
  const folder = dirname(path);
  const { text, cases, encoded, table } = JSON.parse(readFileSync(path, "utf8"));

  test(`${folder}: outputs and tokens`, async (context) => {
    const [lab, files] = [await load(), filesOf(folder)];
    const gaps = cases.flatMap(({ options, output }) =>
      [json("run", folder, text, ...flagsOf(options)), lab.run(files, text, options)].map(({ logits, embedding }) => {
        const gap = widestGap(logits ?? embedding.map((value) => value * Math.hypot(...output)), output);
        assert.ok(gap < 1e-3, `${JSON.stringify(options)} is ${gap} off`);
        return gap;
      }),
    );
    context.diagnostic(`largest gap ${Math.max(...gaps)}`);
    assert.equal(encoded.length, 1000);
    for (const [string, ids] of encoded) assert.deepEqual(lab.tokenize(files, string).ids, ids, JSON.stringify(string));
    for (const [string, ids] of encoded.slice(0, 50)) assert.deepEqual(json("run", folder, `--text=${string}`, "--tokenize").ids, ids);
  });

  if (!table) continue;
  test(`${folder}: its table's structure is NumPy's`, () => {
    const { measures } = json("show", "models", "--folder", folder, "--view", "table", "--figures", "none");
    for (const [name, value] of Object.entries(table)) assert.ok(Math.abs(measures[name] / value - 1) < 1e-4, `${name}: ${measures[name]}, not ${value}`);
  });
}

test("without positions, the two reviews score the same", () => {
  const { measures } = json("show", "models", "--folder", "build/models/distilbert/distilbert-base-uncased-finetuned-sst-2-english");
  assert.ok(measures.apart_before > 5 && measures.apart_after < 1e-4, JSON.stringify(measures));
});
