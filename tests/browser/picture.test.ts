// The page around a lab's picture: its first screen, its sections, and what holds still.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, phone } from "../support/browser.ts";

const site = await launch();
after(() => site.close());

const laptop = { viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" };
const bottom = ({ y, height }) => y + height;

test("every lab opens on its picture: whole on a laptop's first screen, and high on a phone's", async () => {
  await using visit = await site.open("lab=attention", laptop);
  const labs = (await visit.ids("lab.")).map((id) => id.slice(4));
  assert.ok(labs.length >= 12);
  for (const [viewport, lang] of [[laptop.viewport, "en"], [phone.viewport, "en"], [phone.viewport, "zh"]]) {
    await visit.page.setViewportSize(viewport);
    for (const lab of labs) {
      await visit.go(`lab=${lab}&lang=${lang}`);
      const where = `${lab} at ${viewport.width} in ${lang}`;
      const ids = await visit.ids("");
      assert.ok(ids.includes("figure.picture"), where);
      const picture = await visit.box("figure.picture");
      // The first screen has its sentence under the picture, and in sight.
      assert.ok(bottom(await visit.box("sentence")) <= (lab === "start" ? viewport.height : picture.y) && (await visit.text("sentence")) !== "", where);
      assert.ok(ids.indexOf("figure.picture") < ids.indexOf("finding"), where);
      if (viewport === phone.viewport) {
        assert.ok(picture.y < viewport.height / 2, `${where}: ${picture.y}`);
        continue;
      }
      const upfront = ids.slice(0, ids.indexOf("figure.picture")).filter((id) => /^control\.(?!.*\.(typed|remove\d*|add|paste)$)/.test(id));
      assert.ok(upfront.length <= 3, `${where}: ${upfront}`);
      const last = await visit.box(ids.includes("player.picture") ? "player.picture" : "figure.picture");
      assert.ok(picture.width === 1098 && bottom(last) <= viewport.height, `${where}: ${bottom(last)}`);
    }
  }
});

test("a section opens by pointer or key, and the page does not move", async () => {
  await using visit = await site.open("lab=attention&open=all", laptop);
  const open = () => visit.twin("section.projections").getAttribute("aria-expanded");
  const at = await visit.point("section.projections");
  await visit.page.mouse.click(...at);
  await visit.settle();
  assert.deepEqual([await open(), (await visit.scene()).open, await visit.ids("figure.qkv")], ["false", "input,weights,masks", []]);
  assert.deepEqual(await visit.centre("section.projections"), at);
  await visit.twin("section.projections").focus();
  await visit.press("Enter");
  assert.deepEqual([await open(), (await visit.scene()).open], ["true", "all"]);
  assert.ok((await visit.ids("figure.qkv")).length > 0);

  // The last one leaves the page too short for where it is scrolled to.
  await visit.twin("section.masks").evaluate((row) => row.scrollIntoView());
  await visit.settle();
  const last = await visit.centre("section.masks");
  await visit.click("section.masks");
  assert.deepEqual([await visit.ids("figure.batch"), await visit.centre("section.masks")], [[], last]);
});

test("a link that names figures has those, and no sections", async () => {
  await using visit = await site.open("lab=attention&figures=picture,weights&controls=seed", laptop);
  const ids = await visit.ids("");
  assert.deepEqual(ids.filter((id) => /^(figure\.\w+|control\.\w+|section\..*|finding|more)$/.test(id)), ["control.seed", "figure.picture", "figure.weights"]);
});

test("a field keeps its place and its focus while the page above it changes, and its error is just below", async () => {
  await using visit = await site.open("lab=attention", { ...phone, reducedMotion: "reduce" });
  const at = await visit.point("control.text");
  const before = await visit.box("figure.picture");
  const holds = async () => assert.deepEqual([await visit.centre("control.text"), await visit.focused()], [at, "control.text"]);
  await visit.type("control.text", "a b");
  assert.ok((await visit.box("figure.picture")).height < before.height);
  await holds();
  await visit.page.keyboard.insertText(" c d e f g h");
  await visit.settle();
  assert.ok((await visit.box("figure.picture")).height > before.height);
  await holds();
  await visit.page.keyboard.insertText(" x".repeat(600));
  await visit.settle();
  await holds();
  const gap = (await visit.box("error")).y - bottom(await visit.box("control.text"));
  assert.ok(gap > 0 && gap < 20);
});

test("a tucked control shares the screen with the picture and the finding, and a myth is seen", async () => {
  await using visit = await site.open("lab=attention", laptop);
  assert.deepEqual(await visit.ids("control.seed"), []);
  await visit.click("more");
  assert.equal(await visit.twin("more").getAttribute("aria-expanded"), "true");
  assert.ok(bottom(await visit.box("control.seed")) - (await visit.box("figure.picture")).y < 768);
  await visit.go("lab=order");
  await visit.twin("preset.unchanged").focus();
  await visit.press("Enter");
  const myth = await visit.box("figure.myth");
  assert.ok(myth.y >= 0 && bottom(myth) <= 768);
});

test("Export offers the picture, at its moment, and the figures of a closed section", async () => {
  await using visit = await site.open("lab=attention&moment=2", laptop);
  await visit.click("tool.export");
  const saved = async () => (await Promise.all([visit.page.waitForEvent("download"), visit.click("export.svg")]))[0];
  const picture = await saved();
  assert.equal(picture.suggestedFilename(), "poslab-attention-picture.svg");
  assert.match(readFileSync(await picture.path(), "utf8"), /Step 3 of/);
  await visit.twin("export.figure").selectOption({ label: `${await visit.text("section.weights")} …` });
  await visit.settle();
  assert.equal((await saved()).suggestedFilename(), "poslab-attention-scores.svg");
});
