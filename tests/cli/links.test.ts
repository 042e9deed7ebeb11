// Links of version 1 must mean the same picture in every release. Add to the fixture, and never record it again.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fingerprint } from "../support/fingerprint.ts";

test("links of version 1 keep their meaning", () => {
  for (const [link, expected] of Object.entries(JSON.parse(readFileSync("tests/fixtures/links-v1.json", "utf8")))) {
    const found = fingerprint(link);
    for (const [id, [shape, ...numbers]] of Object.entries(expected)) {
      assert.equal(found[id]?.[0], shape, `${link}: ${id}`);
      numbers.forEach((number, i) => assert.ok(Math.abs(found[id][i + 1] - number) <= 1e-3 * (1 + Math.abs(number)), `${link}: ${id}`));
    }
  }
});
