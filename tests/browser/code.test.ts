// From a typed formula to its source.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch } from "../support/browser.ts";
import { poslab } from "../support/cli.ts";

const site = await launch();
after(() => site.close());

test("Code gives the command line's source for the formula that was typed, and a bad formula changes nothing", async () => {
  await using visit = await site.open("lab=relative&encoding=bias");
  await visit.type("control.encoding.expression", "-a * sqrt(abs(q - k))");
  const { encoding } = await visit.scene();
  assert.equal(encoding, 'bias("-a * sqrt(abs(q - k))")');
  await visit.type("control.encoding.expression", "__import__");
  assert.equal((await visit.scene()).encoding, encoding);

  await visit.click("tool.code");
  await visit.click("code.torch");
  const [download] = await Promise.all([visit.page.waitForEvent("download"), visit.click("code.save")]);
  assert.equal(readFileSync(await download.path(), "utf8"), poslab("code", encoding, "--target", "torch").stdout);
});

test("a bias of one's own goes from its picture to a race against ALiBi", async () => {
  await using visit = await site.open(`lab=relative&encoding=${encodeURIComponent('bias("-a * log1p(abs(q - k))")')}`, { reducedMotion: "reduce" });
  assert.match(await visit.text("finding"), /^For comparison/);
  await visit.click(await visit.page.getByRole("button", { name: "Race it against ALiBi" }).getAttribute("data-id"));
  const { lab, task, encoding, compare } = await visit.scene();
  assert.deepEqual([lab, task, encoding, compare], ["train", "fill", 'bias("-a * log1p(abs(q - k))")', "alibi"]);
});
