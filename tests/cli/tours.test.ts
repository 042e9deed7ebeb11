import assert from "node:assert/strict";
import { test } from "node:test";
import { poslab } from "../support/cli.ts";

const shown = (...words) => JSON.parse(poslab("show", ...words, "--json").stdout);

test("a tour's file of format 1 opens whole", () => {
  const [first, second] = ["1", "2"].map((slide) => shown("--tour", "tests/fixtures/tour-v1.tour", "--slide", slide, "--lang", "zh"));
  assert.deepEqual(first.slide, { title: "Two orders", caption: "同样的词，两种顺序。", question: "Will they part?" });
  assert.deepEqual(second.slide, { answer: "They do.", title: "A turn", try: "Drag the hand." });
  assert.deepEqual(second.measures, shown("shift", "--k", "5").measures);
  assert.match(first.link, /lab=order&encoding=rope&size=large/);
});

test("`positions` is a switch in one lab, and takes a word in another", () => {
  assert.match(shown("start", "--positions", "off").link, /positions=false/);
  assert.match(shown("models", "--positions", "shift").link, /positions=shift/);
});
