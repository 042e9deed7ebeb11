// The page in Chromium: its download, its first frame, its sliders, and a real model in a worker.
import { readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { serve } from "../../web/tools/server.ts";
import { launch } from "../support/browser.ts";
import { watchMemory } from "../support/memory.ts";
import { median, row } from "./report.ts";

const site = await launch();

// Each step of a drag draws a few frames, and the dearest is the one that recomputes the scene. Its CPU time
// comes from Chromium's trace, since software GL competes for the cores and stretches the time on the clock.
async function dragCost(link, slider, [from, to] = [0.15, 0.85]) {
  await using visit = await site.open(link);
  await visit.finished();
  if ((await visit.twin(slider).count()) === 0) await visit.click("more");
  const [[left, y], [right]] = [await visit.point(slider, from), await visit.point(slider, to)];
  await visit.page.mouse.move(left, y);
  await visit.page.mouse.down();
  await site.browser.startTracing(visit.page, { categories: ["devtools.timeline"] });
  for (let step = 1; step <= 20; step++) {
    await visit.page.evaluate(() => console.timeStamp("step"));
    await visit.page.mouse.move(left + ((right - left) * step) / 20, y);
    await visit.settle();
  }
  const { traceEvents } = JSON.parse(await site.browser.stopTracing());
  const costs = [];
  for (const { name, tdur } of traceEvents.toSorted((a, b) => a.ts - b.ts)) {
    if (name === "TimeStamp") costs.push(0);
    if (name === "FireAnimationFrame" && costs.length > 0) costs.push(Math.max(costs.pop(), (tdur ?? 0) / 1000));
  }
  return median(costs);
}

const firstFrames = [];
for (let round = 0; round < 5; round++) {
  const page = await site.browser.newPage();
  const files = [];
  page.on("request", (request) => files.push(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await page.addInitScript(() => new MutationObserver(() => document.documentElement?.dataset.poslab && (window.ready_at ??= performance.now())).observe(document, { attributes: true, subtree: true }));
  await page.goto(site.url);
  firstFrames.push(await (await page.waitForFunction(() => window.ready_at)).jsonValue());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`build/site${file}`)).length, 0);
  if (round === 0) row("Download up to the first frame, gzipped (budget 700 KB)", `${Math.round(bytes / 1000)} KB`);
  await page.close();
}
row("Time to the first frame, from this machine", `${Math.round(median(firstFrames))} ms`);

// The diagnose lab has no slider.
const drags = [
  ["lab=encodings", "encoding.base"],
  ["length=512&dim=512", "encoding.base"],
  ["lab=order", "seed"],
  ["lab=attention", "seed"],
  ["lab=properties", "length", [0.3, 0.6]],
  ["lab=base", "bases.0"],
  ["lab=shift", "k"],
  ["lab=relative", "pos"],
  ["lab=recurrent", "seed"],
  ["lab=train", "seed"],
  ["lab=context", "length"],
  ["lab=models&positions=shuffle", "seed"],
];
for (const [link, slider, span] of drags) row(`CPU a frame, dragging ${slider} in ${link} (budget 8 ms)`, `${(await dragCost(link, `control.${slider}`, span)).toFixed(1)} ms`);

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
