// What the reader typed or chose is kept, and menus answer the keys.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browser.ts";

const site = await launch();
after(() => site.close());

const calm = { viewport: { width: 1000, height: 500 }, reducedMotion: "reduce" };

test("a sentence typed without a pause survives other edits, Back, a reload and a click on its own lab", async () => {
  await using visit = await site.open("lab=order&second=mice+chase+cats&controls=text,second", calm);
  await visit.type("control.text", "cats chase mice");
  await visit.twin("control.second").fill("chase mice");
  await visit.page.waitForURL(/second=chase/);
  await visit.page.goBack();
  await visit.page.reload();
  await visit.ready();
  await visit.click("lab.order");
  const { text, second } = await visit.scene();
  assert.deepEqual([text, second], ["cats chase mice", "mice chase cats"]);
});

test("refused text stays in its field with its message, while other things are clicked", async () => {
  await using visit = await site.open("lab=properties&encoding=formula&compare=&length=8&dim=8&figures=scorecard", calm);
  await visit.twin("control.encoding.expression").fill("sin(pos");
  await visit.finished();
  await visit.click("figure.scorecard.0");
  assert.equal(await visit.twin("control.encoding.expression").inputValue(), "sin(pos");
  assert.match(await visit.text("error"), /sin\(pos▶.*last scene that worked/);
});

test("a menu that the mouse opened takes Down, Enter and Escape, and all of it can be reached", async () => {
  await using visit = await site.open("lab=shift", { ...calm, viewport: { width: 360, height: 400 } });
  await visit.click("tools");
  await visit.press("ArrowDown", "ArrowDown");
  assert.equal(await visit.focused(), "menu.1");
  await visit.press("Escape");
  assert.deepEqual(await visit.ids("menu"), []);
  await visit.click("labs");
  await visit.press("ArrowUp");
  const { y, height } = await visit.box("menu.12");
  assert.ok(y >= 0 && y + height <= 400);
  await visit.press("Enter");
  assert.equal((await visit.scene()).lab, "models");
});
