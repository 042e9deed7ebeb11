// The Chinese of the labs, the tours and the guide keeps to docs/glossary.md.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { test } from "node:test";

const linesOf = (path: string) => readFileSync(path, "utf8").split("\n");

const [header, , ...rows] = linesOf("docs/glossary.md")
  .filter((line) => line.startsWith("|"))
  .map((line) => line.split("|").slice(1, -1).map((cell) => cell.trim()));
const rejected = rows.flatMap(([, term, not]) => (not ? not.split("、").map((variant) => ({ variant, term })) : []));

// Chinese has no spaces, so a variant can arise by chance across the edge of another word: 列对 in 每列对应.
const bystanders = /对[应比照齐调称于]|[序排]列(?=对)|[针相绝面]对|位置(?=表[示明达])|[代钟]表(?=针)|[单数进]位(?=移)/g;

function faultsIn(text: string) {
  const rest = text.replace(bystanders, " ");
  return rejected.filter(({ variant }) => rest.includes(variant)).map(({ variant, term }) => `${variant} should be ${term}`);
}

test("the glossary is one table, and rejects none of its own terms", () => {
  assert.deepEqual(header, ["English", "Chinese", "Not"]);
  assert.ok(rejected.length > 0);
  for (const row of rows) {
    assert.equal(row.length, 3, row[0]);
    assert.deepEqual(faultsIn(row[1]), [], row[0]);
  }
});

test("each rejected variant is found, but not where two other words meet", () => {
  for (const { variant } of rejected) assert.notDeepEqual(faultsIn(`这个${variant}很好`), [], variant);
  assert.deepEqual(faultsIn("每列对应一个频率，位置表示为向量"), []);
});

test("messages use the glossary's terms", () => {
  const records = globSync(["src/base/messages/*.txt", "src/labs/*/messages.txt"]).flatMap((path) => [
    ...readFileSync(path, "utf8").matchAll(/^([a-z]\S*)\n {2}.*\n {2}(.*)$/gm),
  ]);
  assert.ok(records.length > 0);
  // Stored links rely on the examples, so those cannot follow the glossary.
  const faults = records.flatMap(([, id, chinese]) => (id.startsWith("example.") ? [] : faultsIn(chinese).map((fault) => `${id}: ${fault}`)));
  assert.deepEqual(faults, []);
});

for (const pattern of ["src/tours/*.tour", "web/guide/zh/*.md", "README.zh.md"]) {
  test(`${pattern} uses the glossary's terms`, () => {
    const faults = globSync(pattern).flatMap((path) => linesOf(path).flatMap((line, i) => faultsIn(line).map((fault) => `${path}:${i + 1}: ${fault}`)));
    assert.deepEqual(faults, []);
  });
}
