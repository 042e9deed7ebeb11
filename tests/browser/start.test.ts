// The first screen, and the gallery under it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch } from "../support/browser.ts";

const site = await launch();
after(() => site.close());

const press = async (visit, text) => visit.click(await visit.page.locator("#twins > button", { hasText: text }).first().getAttribute("data-id"));
const answers = async (visit) => [...(await visit.described("picture")).matchAll(/it answers "(\w+)", at (\S+%)/g)].map(([, word, share]) => [word, share]);

test("the bare address trains a model that reads both sentences, until its positions are taken away", async () => {
  await using visit = await site.open("", { viewport: { width: 1100, height: 640 }, reducedMotion: "reduce" });
  assert.equal((await visit.scene()).lab, "start");
  // The gallery asks for the other labs as soon as the answer is there. They never come, so the answer cannot need them.
  await visit.page.route("**/labs/*", () => undefined);
  await visit.page.reload();
  await visit.ready();
  await visit.finished();
  const paths = visit.requests.map((url) => new URL(url).pathname.replace(/\/$/, "/index.html"));
  const files = new Set(paths.filter((path) => !path.startsWith("/labs/")));
  assert.ok(files.has("/poslab-jobs.wasm") && visit.requests.every((url) => url.startsWith(site.url)));
  assert.ok([...files].reduce((sum, file) => sum + gzipSync(readFileSync(`build/site${file}`)).length, 0) <= 1_400_000, [...files].join(" "));
  assert.deepEqual((await answers(visit)).map(([word]) => word), ["man", "dog"]);

  for (const blinding of ["Positions: on", "Another, without"]) {
    await press(visit, blinding);
    const [first, second] = await answers(visit);
    assert.deepEqual(first, second);
  }
  await press(visit, "Positions: off");

  await press(visit, /^dog$/);
  await press(visit, /^fox$/);
  assert.deepEqual((await answers(visit)).map(([word]) => word), ["man", "fox"]);
  await visit.drag(await visit.point("figure.picture.handle.sort.0"), await visit.point("figure.picture.handle.sort.2"));
  assert.equal((await visit.scene()).text, "bites man fox");

  await visit.type("control.text", "fox bites zebra");
  assert.match(await visit.text("error"), /does not know the word "zebra"/);
  assert.equal((await visit.scene()).lab, "start");
  assert.equal((await answers(visit)).length, 2);
});

test("the gallery has a picture of each lab, and each lab leads to the next question", async () => {
  await using visit = await site.open("lab=start", { viewport: { width: 1100, height: 500 }, reducedMotion: "reduce" });
  await visit.click("labs");
  assert.equal((await visit.ids("lab.")).length, 13);
  await visit.finished();
  const { x, y, width } = await visit.box("lab.order");
  for (let colours = new Set(), tries = 0; colours.size < 20; tries++) {
    assert.ok(tries < 20, "the card stays blank");
    await visit.idle();
    const pixel = await visit.pixels();
    colours = new Set(Array.from({ length: 2000 }, (_, i) => pixel(x + 12 + ((i % 100) * (width - 24)) / 100, y + 14 + 6 * Math.floor(i / 100)).join()));
  }
  await visit.click("lab.order");
  await visit.click("next");
  assert.equal((await visit.scene()).lab, "attention");
});

test("a language that cannot be downloaded is reported, and works once it can be", async () => {
  await using visit = await site.open("lab=shift");
  visit.expected = /Failed to load/;
  await visit.page.route("**/zh.txt", (route) => route.abort(), { times: 1 });
  await visit.click("tool.lang");
  await visit.twin("error").filter({ hasText: "could not download zh.txt" }).waitFor();
  await visit.click("tool.lang");
  await visit.page.waitForURL(/lab=shift&lang=zh/);
});
