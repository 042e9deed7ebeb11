// The player, and motion between scenes.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromiumOnly, launch } from "../support/browser.ts";

const site = await launch();
after(() => site.close());

const small = { viewport: { width: 800, height: 760 } };
const step = async (visit) => Number(await visit.twin("player.picture").inputValue());
const reaches = (visit, stop) => visit.page.waitForFunction((value) => document.querySelector('[data-id="player.picture"]').value === value, String(stop), { polling: 30 });
const button = (visit) => visit.text("player.picture.play");

test("it plays to the end as one step of history, and the page is then idle", async () => {
  await using visit = await site.open("lab=attention&moment=3", small);
  const steps = await visit.page.evaluate(() => history.length);
  await visit.page.mouse.click(...(await visit.point("player.picture.play")));
  await reaches(visit, 4);
  assert.deepEqual([await button(visit), (await visit.scene()).moment], ["Pause", "3"]);
  await reaches(visit, 5);
  await visit.idle();
  assert.deepEqual([await button(visit), (await visit.scene()).moment], ["Play", "5"]);
  assert.match(await visit.text("player.picture.label"), /^Step 6 of 6/);
  assert.equal(await visit.page.evaluate(() => history.length), steps + 1);
  const frames = await visit.frames();
  await visit.page.waitForTimeout(1800);
  assert.equal(await visit.frames(), frames);
});

test("it starts again from the end, and answers Space, the arrows and the scrubber; any edit stops it", async () => {
  await using visit = await site.open("lab=attention", { ...small, reducedMotion: "reduce" });
  await visit.click("player.picture.play");
  assert.deepEqual([await button(visit), await step(visit)], ["Pause", 0]);
  await visit.press("Space");
  assert.deepEqual([await button(visit), await step(visit)], ["Play", 0]);
  await visit.press("ArrowRight", "Tab", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.deepEqual([await visit.focused(), await step(visit)], ["player.picture", 2]);
  assert.match(await visit.twin("player.picture").getAttribute("aria-valuetext"), /^Step 3 of 6/);
  await visit.drag(await visit.point("player.picture", 0.9), await visit.point("player.picture", 0.2));
  assert.equal(await step(visit), 1);
  for (const edit of [() => visit.type("control.text", "a b c"), () => visit.go("lab=attention&moment=0")]) {
    await visit.click("player.picture.play");
    assert.equal(await button(visit), "Pause");
    await edit();
    assert.equal(await button(visit), "Play");
  }
});

test("a mark travels to its new place, even after a rest, and with reduced motion it is there at once", chromiumOnly, async () => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    await using visit = await site.open("lab=attention&controls=none&text=a b", { viewport: { width: 360, height: 500 }, reducedMotion });
    await visit.page.waitForTimeout(400);
    // The last button of the picture is its formula, which more words push down.
    const start = (await visit.box((await visit.ids("figure.picture.")).at(-1))).y;
    await visit.page.evaluate(() => {
      window.places = [];
      const note = () => window.places.push([...document.querySelectorAll('[data-id^="figure.picture."]')].at(-1).getBoundingClientRect().y);
      new MutationObserver(note).observe(document.querySelector("#twins"), { subtree: true, attributes: true });
      location.hash += "&text=a b c d e";
    });
    await visit.idle();
    const places = await visit.page.evaluate(() => window.places);
    assert.ok(places.at(-1) > start + 50);
    assert.equal(places[0], reducedMotion === "reduce" ? places.at(-1) : start);
    assert.deepEqual(places, places.toSorted((a, b) => a - b));
  }
});

test("a glide says nothing to a screen reader, and writes no address, until it is paused", async () => {
  await using visit = await site.open("lab=shift&pos=0", small);
  await visit.twin("player.picture").focus();
  const spoken = async () => [await visit.twin("player.picture").getAttribute("aria-valuetext"), await visit.text("finding"), (await visit.scene()).pos];
  const [before, label] = [await spoken(), await visit.text("player.picture.label")];
  await visit.press("Space");
  await visit.twin("player.picture.label").filter({ hasNotText: label }).waitFor();
  await visit.page.waitForTimeout(500);
  assert.deepEqual([await spoken(), await button(visit)], [before, "Pause"]);
  await visit.press("Space");
  await visit.idle();
  const [now, , position] = await spoken();
  assert.equal(now, await visit.text("player.picture.label"));
  assert.ok(Number(position) > 0);
});
