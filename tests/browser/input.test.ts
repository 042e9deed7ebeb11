// Pointer, keyboard, IME and touch, checked against what is drawn.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromiumOnly, launch, phone } from "../support/browser.ts";
import { assertShows, sinusoid } from "../support/colours.ts";

const site = await launch();
after(() => site.close());

async function assertTable(visit, rows, cols, valueAt) {
  await visit.point("figure.table");
  const { x, y, width, height } = await visit.twin("figure.table").boundingBox();
  const pixel = await visit.pixels();
  // Near a corner of each cell, clear of any number in it.
  for (const row of [0, 3, rows - 1]) {
    for (const col of [0, 1, 6, cols - 1]) assertShows(pixel(x + ((col + 0.2) * width) / cols, y + ((row + 0.2) * height) / rows), valueAt(row, col));
  }
}

test("dragging the base recolours the table with the computed values", async () => {
  await using visit = await site.open("length=20&dim=24&open=all");
  await assertTable(visit, 20, 24, (row, col) => sinusoid(row, col, 24));
  await visit.drag(await visit.point("control.encoding.base", 0.66), await visit.point("control.encoding.base", 0.3));
  const base = Number(/base=([\d.]+)/.exec((await visit.scene()).encoding)[1]);
  assert.ok(base > 10 && base < 100);
  await assertTable(visit, 20, 24, (row, col) => sinusoid(row, col, 24, base));
});

test("a drag that ends within one frame still goes all the way", async () => {
  await using visit = await site.open("lab=relative");
  const [from, to] = [await visit.point("control.offset", 0.2), await visit.point("control.offset", 0.9)];
  await visit.page.evaluate(() => addEventListener("pointerdown", ({ pointerId }) => (window.pointerId = pointerId)));
  await visit.page.mouse.move(...from);
  await visit.page.mouse.down();
  await visit.settle();
  await visit.page.evaluate(([clientX, clientY]) => {
    for (const type of ["pointermove", "pointerup"]) document.querySelector("main").dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerId: window.pointerId }));
  }, to);
  await visit.settle();
  assert.ok(Number((await visit.scene()).offset) > 70);
});

test("pointing shows a cell's formula and moves the other figures, and a click pins it", async () => {
  await using visit = await site.open("length=20&dim=24&open=all");
  await visit.hover("figure.table", 3.5 / 24, 12.5 / 20);
  assert.ok((await visit.described("table")).endsWith(`PE(12, 3) = cos(12 / 10000^(2/24)) = ${sinusoid(12, 3, 24).toFixed(4)}`));
  assert.match(await visit.described("dials"), /At position 12, pair 1/);
  await visit.click("figure.table", 3.5 / 24, 12.5 / 20);
  const { pos, column } = await visit.scene();
  assert.deepEqual([pos, column], ["12", "3"]);
});

test("the table zooms and pans, while the plain wheel scrolls the page", async () => {
  await using visit = await site.open("length=40&dim=48&pos=39&column=47&open=all");
  await visit.click("figure.table.zoom_in");
  // It goes to the pinned corner, which is then dragged out of view. The link keeps that.
  await visit.drag(await visit.point("figure.table", 0.25, 0.25), await visit.point("figure.table", 0.75, 0.75));
  await visit.hover("question");
  await assertTable(visit, 20, 24, (row, col) => sinusoid(row + 10, col + 12, 48));
  await visit.page.reload();
  await visit.ready();
  await assertTable(visit, 20, 24, (row, col) => sinusoid(row + 10, col + 12, 48));
  await visit.click("figure.table.zoom_reset");
  await visit.hover("figure.table");
  await visit.page.keyboard.down("Control");
  await visit.page.mouse.wheel(0, -100);
  await visit.page.keyboard.up("Control");
  await visit.twin("figure.table.zoom_reset").waitFor({ state: "attached" });
  const before = await visit.page.evaluate(() => scrollY);
  await visit.page.mouse.wheel(0, 200);
  await visit.page.waitForFunction((from) => scrollY === from + 200, before, { polling: 50 });
});

test("tokens are dragged into a new order, and an encoding from the menu then tells them apart", async () => {
  await using visit = await site.open("lab=order&open=all");
  await visit.drag(await visit.point("figure.tokens.second", 0.04), await visit.point("figure.tokens.second", 0.35));
  assert.equal((await visit.scene()).permute, "1,0,2");
  assert.match(await visit.text("finding"), /^Order goes unnoticed:/);
  const point = await visit.point("figure.difference", 0.53, 0.85);
  assertShows((await visit.pixels())(...point), 0);
  await visit.click("control.encoding");
  await visit.click("menu.4");
  assert.match(await visit.text("finding"), /^Order is noticed: with Sinusoidal/);
});

test("an IME's text counts once it is committed, and paste works", chromiumOnly, async () => {
  await using visit = await site.open("lab=order&open=all", { permissions: ["clipboard-read", "clipboard-write"] });
  await visit.click("control.text");
  await visit.page.keyboard.press("ControlOrMeta+A");
  const ime = await visit.page.context().newCDPSession(visit.page);
  await ime.send("Input.imeSetComposition", { text: "wo'ai", selectionStart: 5, selectionEnd: 5 });
  await visit.settle();
  assert.match(await visit.described("tokens.first"), /dog \| bites/);
  await ime.send("Input.insertText", { text: "我爱" });
  await visit.page.evaluate(() => navigator.clipboard.writeText("👨‍👩‍👧<b>"));
  await visit.page.keyboard.press("ControlOrMeta+V");
  await visit.settle();
  assert.match(await visit.described("tokens.first"), /我 \| 爱 \| 👨‍👩‍👧 \| < \| b \| >/);
});

test("Tab and the arrow keys work the controls", async () => {
  await using visit = await site.open("lab=attention&open=all");
  await visit.click("control.text");
  await visit.press("Tab", "Tab", "ArrowRight");
  await visit.click("control.encoding.spec");
  await visit.press("Tab", "Space");
  const { head, causal } = await visit.scene();
  assert.deepEqual([head, causal], ["1", "true"]);
  const masked = await visit.point("figure.weights", 0.95, 0.4);
  assert.deepEqual((await visit.pixels())(...masked), [0xb4, 0xb8, 0xbe]);
});

test("on a phone a finger scrolls, slides, taps and pinches", chromiumOnly, async () => {
  await using visit = await site.open("length=20&dim=24&open=all", phone);
  assert.equal(await visit.page.evaluate(() => document.documentElement.scrollWidth), 360);

  const slider = await visit.point("control.length", 0.9);
  const before = await visit.page.evaluate(() => scrollY);
  await visit.swipe(slider, 0, -100);
  assert.ok((await visit.page.evaluate(() => scrollY)) > before + 50);
  assert.equal((await visit.scene()).length, "20");

  await visit.page.touchscreen.tap(...(await visit.point("figure.table", 3.5 / 24, 12.5 / 20)));
  await visit.settle();
  assert.equal((await visit.scene()).pos, "12");

  const [x, y] = await visit.point("figure.table");
  await visit.touch("touchStart", [x - 20, y], [x + 20, y]);
  await visit.touch("touchMove", [x - 60, y], [x + 60, y]);
  await visit.touch("touchEnd");
  assert.equal(await visit.twin("figure.table.zoom_reset").count(), 1);
  const [onMap, top] = [await visit.point("figure.table"), await visit.page.evaluate(() => scrollY)];
  await visit.swipe(onMap, 0, 100);
  assert.ok((await visit.page.evaluate(() => scrollY)) < top - 50, "a zoomed map holds the finger");

  await visit.swipe(await visit.point("control.length", 0.4), 50, 0);
  assert.ok(Number((await visit.scene()).length) > 50);
});
