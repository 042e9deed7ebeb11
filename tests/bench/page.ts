// The page in Chromium: its download, its first frame, its sliders, and a real model in a worker.
import { readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { serve } from "../../web/tools/server.ts";
import { launch } from "../support/browser.ts";
import { watchMemory } from "../support/memory.ts";
import { median, row } from "./report.ts";

const site = await launch();

const budget = "budget 4 ms on a Zen, 8 on a Xeon";
const laptop = { viewport: { width: 1366, height: 768 } };

/** The CPU time of each frame that `act` causes, by its steps. It comes from Chromium's trace, since software GL competes for the cores and stretches the time on the clock. */
async function frameCosts(visit, act) {
  await site.browser.startTracing(visit.page, { categories: ["devtools.timeline"] });
  await act(() => visit.page.evaluate(() => console.timeStamp("step")));
  const { traceEvents } = JSON.parse(await site.browser.stopTracing());
  const steps = [];
  for (const { name, tdur } of traceEvents.toSorted((a, b) => a.ts - b.ts)) {
    if (name === "TimeStamp") steps.push([]);
    if (name === "FireAnimationFrame") steps.at(-1)?.push((tdur ?? 0) / 1000);
  }
  return steps.filter((costs) => costs.length > 0);
}

// Each step of a drag draws a few frames, and the dearest is the one that recomputes the scene.
async function dragCost(visit, slider) {
  const [[left, y], [right]] = [await visit.point(slider, 0.15), await visit.point(slider, 0.85)];
  await visit.page.mouse.move(left, y);
  await visit.page.mouse.down();
  const steps = await frameCosts(visit, async (nextStep) => {
    for (let step = 1; step <= 20; step++) {
      await nextStep();
      await visit.page.mouse.move(left + ((right - left) * step) / 20, y);
      await visit.settle();
    }
  });
  await visit.page.mouse.up();
  return `${median(steps.map((costs) => Math.max(...costs))).toFixed(1)} ms`;
}

async function playCost(visit) {
  const button = await visit.point("player.picture.play");
  const [costs] = await frameCosts(visit, async (nextStep) => {
    await nextStep();
    await visit.page.mouse.click(...button);
    await visit.settle();
    await visit.twin("player.picture.play").filter({ hasText: "Play" }).waitFor({ timeout: 60_000 });
  });
  const high = costs.toSorted((a, b) => a - b)[Math.floor(0.95 * costs.length)];
  return `${median(costs).toFixed(1)} ms, and ${high.toFixed(1)} ms at the 95th percentile`;
}

const firstFrames = [];
for (let round = 0; round < 5; round++) {
  const page = await site.browser.newPage();
  const files = [];
  page.on("request", (request) => files.push(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await page.addInitScript(() => new MutationObserver(() => document.documentElement?.dataset.poslab && (window.ready_at ??= performance.now())).observe(document, { attributes: true, subtree: true }));
  await page.goto(`${site.url}#v=1`);
  firstFrames.push(await (await page.waitForFunction(() => window.ready_at)).jsonValue());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`build/site${file}`)).length, 0);
  if (round === 0) row("Download up to the first frame, gzipped (budget 700 KB)", `${Math.round(bytes / 1000)} KB`);
  await page.close();
}
row("Time to the first frame, from this machine", `${Math.round(median(firstFrames))} ms`);

// From navigation to the frame that shows the trained model's answer, with all that was downloaded by then.
async function firstAnswer(slowdown) {
  const page = await site.browser.newPage();
  const files = [];
  page.on("request", (request) => files.push(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.addInitScript(() => {
    const answered = () => document.querySelector('[data-id="figure.picture"]')?.ariaLabel.includes("it answers");
    new MutationObserver(() => answered() && (window.answered_at ??= performance.now())).observe(document, { attributes: true, subtree: true });
  });
  await page.goto(site.url);
  const time = await (await page.waitForFunction(() => window.answered_at)).jsonValue();
  await page.close();
  return { time, bytes: [...new Set(files)].reduce((sum, file) => sum + gzipSync(readFileSync(`build/site${file}`)).length, 0) };
}

for (const [slowdown, budget] of [[1, 2], [4, 5]]) {
  const runs = [];
  for (let round = 0; round < 5; round++) runs.push(await firstAnswer(slowdown));
  if (slowdown === 1) row("All that the first screen downloads, gzipped (budget 1,400 KB)", `${Math.round(runs[0].bytes / 1000)} KB`);
  row(`Time to a trained answer, CPU slowed ${slowdown}× (budget ${budget} s)`, `${Math.round(median(runs.map(({ time }) => time)))} ms`);
}

async function labNames() {
  await using visit = await site.open("v=1", laptop);
  return (await visit.ids("lab.")).map((id) => id.slice("lab.".length));
}

for (const lab of await labNames()) {
  await using visit = await site.open(`lab=${lab}`, laptop);
  await visit.finished();
  if ((await visit.ids("player.picture.play")).length > 0) row(`CPU a frame, playing ${lab} (${budget})`, await playCost(visit));
  // A lab with no slider beside its picture may have one among its other settings.
  const sliders = visit.page.locator('input[type=range][data-id^="control."]');
  if ((await sliders.count()) === 0 && (await visit.twin("more").count()) > 0) await visit.click("more");
  if ((await sliders.count()) === 0) continue;
  const slider = await sliders.first().getAttribute("data-id");
  row(`CPU a frame, dragging ${slider.slice("control.".length)} in ${lab} (${budget})`, await dragCost(visit, slider));
}
{
  await using visit = await site.open("length=512&dim=512&figures=table");
  row("CPU a frame, dragging the base of a 512 × 512 table (budget 8 ms)", await dragCost(visit, "control.encoding.base"));
}

const folder = "models/distilbert/distilbert-base-uncased-finetuned-sst-2-english";
async function inWorker(root, model) {
  const lab = await (await import(`${root}site/poslab.js`)).load();
  const names = ["config.json", "model.safetensors", "vocab.txt", "tokenizer_config.json"];
  const files = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await (await fetch(`${root}${model}/${name}`)).arrayBuffer()])));
  const run = () => lab.run(files, "the film was good, not bad, and the music was the best that i have heard");
  const times = Array.from({ length: 12 }, () => -performance.now() + (run(), performance.now()));
  postMessage({ tokens: run().ids.length, times, heap: globalThis.heap.buffer.byteLength });
}
const { server, url } = await serve("build", 0);
const page = await site.browser.newPage();
await page.goto(`${url}site/THIRD-PARTY.txt`);
const { tokens, times, heap } = await page.evaluate(
  (code) => new Promise((done) => (new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))).onmessage = ({ data }) => done(data))),
  `(${watchMemory})(); (${inWorker})(${JSON.stringify(url)}, ${JSON.stringify(folder)})`,
);
row(`DistilBERT in a worker, ${tokens} tokens (budget 300 ms)`, `${median(times.slice(1)).toFixed(0)} ms, after ${times[0].toFixed(0)} ms to load`);
row("Its peak WebAssembly memory over its weights (budget 1.5)", `${(heap / statSync(`build/${folder}/model.safetensors`).size).toFixed(2)}`);
server.close();
await site.close();
