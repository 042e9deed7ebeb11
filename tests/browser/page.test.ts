// The page as a whole: loading, the address, idling, and browsers that lack something.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromiumOnly, launch } from "../support/browser.ts";
import { assertShows, sinusoid } from "../support/colours.ts";

const site = await launch();
after(() => site.close());

const budget = 700_000;
const gzipped = (file) => gzipSync(readFileSync(`build/site${file}`)).length;
const filesOf = (visit) => visit.requests.map((url) => new URL(url).pathname.replace(/\/$/, "/index.html"));
const total = (files) => files.reduce((sum, file) => sum + gzipped(file), 0);

for (const link of ["v=1", "v=1&lang=zh"]) test(`the first frame of ${link} takes at most 700 KB gzipped, all from this host, and then the page is idle`, async (t) => {
  await using visit = await site.open(link);
  assert.deepEqual(visit.requests.filter((url) => !url.startsWith(site.url)), []);
  t.diagnostic(`${total(filesOf(visit))} bytes`);
  assert.ok(total(filesOf(visit)) <= budget);
  const frames = () => visit.page.evaluate(() => window.frames_drawn);
  const before = await frames();
  await visit.page.waitForTimeout(500);
  assert.equal(await frames(), before);
});

test("so does that of a link to the largest lab, which downloads no other", async (t) => {
  const [largest] = readdirSync("build/site/labs").map((name) => `/labs/${name}`).sort((a, b) => gzipped(b) - gzipped(a));
  const lab = /(\w+)\./.exec(largest)[1];
  await using visit = await site.open(`v=1&lab=${lab}&lang=zh`);
  assert.equal((await visit.scene()).lab, lab);
  // The first frame is what starts any worker.
  const files = filesOf(visit).filter((file) => !["/worker.js", "/poslab-jobs.wasm"].includes(file));
  assert.deepEqual(files.filter((file) => file.startsWith("/labs/")), [largest]);
  t.diagnostic(`${lab}: ${total(files)} bytes`);
  assert.ok(total(files) <= budget);
});

test("the address holds the scene, through reload and Back", async () => {
  await using visit = await site.open("v=1");
  await visit.click("lab.order");
  await visit.type("control.text", "one two three four");
  await visit.page.waitForFunction(() => location.hash.includes("four"), null, { polling: 50 });
  const finding = await visit.text("finding");
  await visit.page.reload();
  await visit.ready();
  assert.equal(await visit.text("finding"), finding);
  await visit.page.goBack();
  await visit.settle();
  assert.equal(await visit.twin("control.text").inputValue(), "dog bites man");
  await visit.page.goBack();
  await visit.settle();
  assert.equal(await visit.text("question"), "What does a position look like?");
});

test("bad input is explained, and the last good scene stays", async () => {
  await using visit = await site.open("lab=encodings&length=50");
  const finding = await visit.text("finding");
  await visit.type("control.encoding.base.typed", "0");
  assert.match(await visit.text("error"), /base must be a number/);
  assert.equal(await visit.twin("control.encoding.base.typed").inputValue(), "0");
  assert.deepEqual(await visit.scene(), { v: "1", lab: "encodings", length: "50", lang: "en" });
  await visit.go("v=1&lab=order&text=%E7%8");
  assert.match(await visit.text("error"), /link is damaged/);
  assert.equal(await visit.text("finding"), finding);
  await visit.click("preset.base");
  assert.equal(await visit.twin("error").count(), 0);
});

test("it follows the browser's language and theme, until the user chooses", chromiumOnly, async () => {
  await using visit = await site.open("lab=order", { locale: "zh-CN", colorScheme: "dark" });
  assert.equal(await visit.twin("control.text").inputValue(), "猫捉老鼠");
  assert.ok((await visit.pixels())(2, 2).every((channel) => channel < 40));
  await visit.click("tool.lang");
  await visit.click("tools");
  await visit.click("menu.0");
  assert.equal(await visit.text("question"), "Does attention notice word order?");
  assert.deepEqual((await visit.pixels())(2, 2), [255, 255, 255]);
});

test("the buffer follows the size and the zoom, pixel for pixel", chromiumOnly, async () => {
  await using visit = await site.open("v=1");
  const device = await visit.page.context().newCDPSession(visit.page);
  for (const [width, deviceScaleFactor] of [[800, 1.5], [500, 2]]) {
    await device.send("Emulation.setDeviceMetricsOverride", { width, height: 700, deviceScaleFactor, mobile: false });
    await visit.page.waitForFunction((columns) => document.querySelector("canvas").width === columns, width * deviceScaleFactor, { polling: 50 });
    assert.equal((await visit.page.locator("canvas").boundingBox()).width, width);
  }
});

test("a lost context comes back", async () => {
  await using visit = await site.open("length=20&dim=24&open=all");
  await visit.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => control.restoreContext()));
    control.loseContext();
    await new Promise((restored) => canvas.addEventListener("webglcontextrestored", restored));
  });
  const point = await visit.point("figure.table", 1.5 / 24, 3.5 / 20);
  assertShows((await visit.pixels())(...point), sinusoid(3, 1, 24));
});

test("without WebGL 2 it says so and shows SVG", chromiumOnly, async () => {
  const plain = await launch(["--disable-3d-apis"]);
  try {
    await using visit = await plain.open();
    assert.match(await visit.page.getByRole("alert").textContent(), /no WebGL 2/);
    await visit.page.getByRole("link", { name: "Word order" }).click();
    await visit.settle();
    await visit.page.locator("svg text", { hasText: "bites" }).first().waitFor();
    // A new picture, as each update of a job brings, leaves the links and the focus where they are.
    await visit.page.getByRole("link").first().focus();
    await visit.page.evaluate(() => dispatchEvent(new Event("resize")));
    assert.equal(await visit.page.evaluate(() => document.activeElement.tagName), "A");
    await visit.go("lab=order&lang=zh");
    assert.equal(await visit.page.locator("html").getAttribute("lang"), "zh-Hans");
    visit.problems = visit.problems.filter((problem) => !/WebGL|canvas/i.test(problem));
  } finally {
    await plain.close();
  }
});

test("the API runs in a page and in a worker", async () => {
  await using visit = await site.open("v=1");
  const results = await visit.page.evaluate(async (url) => {
    const code = `import { load } from "${url}poslab.js"; postMessage((await load()).table("integer", { length: 3, dim: 1 }).data[2]);`;
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
    const fromWorker = new Promise((done) => (worker.onmessage = (event) => done(event.data)));
    const lab = await (await import(`${url}poslab.js`)).load();
    return [lab.attend("a b").tokens, await fromWorker];
  }, site.url);
  assert.deepEqual(results, [["a", "b"], 2]);
});
