// make test-models: real checkpoints against Transformers, natively and as WebAssembly.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { load } from "poslab";
import { filesOf, flagsOf, widestGap } from "../support/checkpoints.ts";
import { json } from "../support/cli.ts";
import { assertDecodes, commandLine } from "../support/decoding.ts";

const recorded = globSync("build/models/*/*/expected.json");
assert.equal(recorded.length, 4);

for (const path of recorded) {
  const folder = dirname(path);
  const { text, cases, decoding, encoded, table } = JSON.parse(readFileSync(path, "utf8"));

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

  if (decoding) {
    test(`${folder}: greedy tokens and losses`, async (context) => {
      const [lab, files] = [await load(), filesOf(folder)];
      const { ids } = lab.tokenize(files, text);
      const gaps = [assertDecodes(commandLine, folder, ids, decoding, 1e-3), assertDecodes(lab, files, ids, decoding, 1e-3)];
      context.diagnostic(`largest gap ${Math.max(...gaps)}`);
    });
  }

  if (!table) continue;
  test(`${folder}: its table's structure is NumPy's`, () => {
    const { measures } = json("show", "models", "--folder", folder, "--view", "table", "--figures", "none");
    for (const [name, value] of Object.entries(table)) assert.ok(Math.abs(measures[name] / value - 1) < 1e-4, `${name}: ${measures[name]}, not ${value}`);
  });
}

test("SmolLM2 recalls a sentence across each gap as it does in Transformers", (context) => {
  const { model, ids, gap_at, gaps, recall } = JSON.parse(readFileSync("tests/fixtures/gaps.json", "utf8"));
  const errors = Object.entries(recall).flatMap(([encoding, wanted]) =>
    gaps.map((gap, i) => {
      const repeat = commandLine.eval(`build/models/${model}`, ids, { positions: "rope", encoding, gap, gap_at }).loss.slice(gap_at);
      return Math.abs(repeat.reduce((a, b) => a + b) / repeat.length - wanted[i]);
    }),
  );
  context.diagnostic(`largest gap ${Math.max(...errors)}`);
  assert.ok(Math.max(...errors) < 0.02);
});

test("without positions, the two reviews score the same", () => {
  const { measures } = json("show", "models", "--folder", "build/models/distilbert/distilbert-base-uncased-finetuned-sst-2-english");
  assert.ok(measures.apart_before > 5 && measures.apart_after < 1e-4, JSON.stringify(measures));
});
