import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { chromiumOnly, launch } from "../support/browser.ts";
import { checkpoint, recorded, safetensors, save } from "../support/checkpoints.ts";
import { eventually } from "../support/desktop.ts";
import { mockHub } from "../support/hub.ts";

const site = await launch();
const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => site.close().then(() => rmSync(scratch, { recursive: true })));

// 4 MB of something else lie before the weights.
const models = { "tiny/review": checkpoint("distilbert", { extra: { padding: [1000, 1000] } }) };
const same = /Without positions, the model says (.+) for the first sentence and \1 for the second/;

async function open(hub, keys = "") {
  const visit = await site.open(`lab=models&model=tiny/review&hub=${hub.url}&open=all${keys}`);
  visit.expected = /Failed to load resource/;
  return visit;
}

/** Presses the download button, and returns what it said. */
async function agree(visit) {
  const label = await visit.text("figure.download.0");
  await visit.click("figure.download.0");
  await visit.finished();
  return label;
}

test("nothing is fetched before a click; then a model survives cut connections, and comes from the cache", async () => {
  using hub = await mockHub(models);
  await using visit = await open(hub);
  assert.deepEqual([hub.requests, visit.requests.filter((url) => url.includes("poslab-jobs"))], [[], []]);
  assert.equal(await agree(visit), "Look up its size");
  assert.ok(hub.sent < 10_000);
  hub.cuts = 2;
  assert.match(await agree(visit), /^Download and run \(8\d\.\d KB\)/);
  assert.match(await visit.text("finding"), same);
  assert.ok(hub.cuts < 0 && hub.sent < 110_000, "it resumed where it was cut");

  const asked = hub.requests.length;
  await visit.click("figure.heads", 0.9, 0.9);
  await visit.finished();
  assert.match(await visit.described("attention.0"), /^Layer 1, head 2/);
  await visit.point("control.text");
  await visit.twin("control.text").fill("film ".repeat(70));
  await visit.finished();
  assert.match(await visit.text("error"), /too long/);
  assert.match(await visit.text("finding"), same);
  assert.equal(hub.requests.length, asked);

  await visit.page.waitForURL((url) => !url.hash.includes("text="));
  hub[Symbol.dispose]();
  await visit.page.reload();
  await visit.ready();
  await agree(visit);
  assert.match(await agree(visit), /^Run \(8\d\.\d KB, already downloaded\)/);
  assert.match(await visit.text("finding"), same);
  assert.deepEqual(hub.requests.filter(({ referer }) => referer), []);
});

test("a table costs its own bytes, and opens in the properties lab", async () => {
  using hub = await mockHub(models);
  await using visit = await open(hub, "&view=table");
  await agree(visit);
  assert.equal(await agree(visit), "Download the table (6.1 KB)");
  assert.match(await visit.text("finding"), /64 positions of 24 numbers/);
  await visit.click("figure.table.1");
  await visit.finished();
  assert.match(await visit.text("finding"), /The table fails|fails/);
  assert.ok(hub.sent < 15_000);
});

test("a server that ignores ranges costs more, which is said first; and a download can be cancelled", async () => {
  using hub = await mockHub(models);
  hub.ranges = false;
  await using visit = await open(hub);
  await agree(visit);
  assert.match(await visit.text("figure.download.0"), /4\.\d+ MB/);
  assert.match(await visit.described("download"), /ignores byte ranges/);
  hub.stallAfter = 100_000;
  await visit.click("figure.download.0");
  await visit.twin("finding").filter({ hasText: "Downloading" }).waitFor();
  await visit.click("jobs.clear");
  await visit.twin("figure.download.0").waitFor();
  // Firefox closes a cancelled request that was redirected only when more bytes come. These are a tenth of the file at most.
  for (let left = process.env.FIREFOX ? 40 : 0; left > 0 && hub.open > 0; left--) await visit.page.waitForTimeout(100).then(hub.stir);
  await eventually(() => assert.equal(hub.open, 0));
  hub.stallAfter = Infinity;
  await agree(visit);
  await agree(visit);
  assert.match(await visit.text("finding"), same);
});

test("a gated or missing model is named, and a folder works with no request", chromiumOnly, async () => {
  using hub = await mockHub({ "old/pickle": { "config.json": models["tiny/review"]["config.json"], "pytorch_model.bin": "x" } });
  await using visit = await open(hub);
  for (const [model, cause] of [["big/gated", /is gated/], ["no/such", /no public model “no\/such”/], ["old/pickle", /pickle/]]) {
    await visit.type("control.model", model);
    await agree(visit);
    assert.match(await visit.text("error"), cause);
  }
  const asked = hub.requests.length;
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.click("control.folder")]);
  await chooser.setFiles(save(`${scratch}/review`, checkpoint("distilbert", { dtype: "BF16", shards: 2 })));
  await visit.twin("finding").filter({ hasText: same }).waitFor();
  assert.equal(hub.requests.length, asked);
});

test("a continuation streams, and Cancel stops it", chromiumOnly, async () => {
  // With so wide a feed-forward layer, all its tokens would take many seconds.
  const { config, shapes } = recorded.models.llama;
  const widened = (size) => (size === config.intermediate_size ? 60_000 : size);
  const slow = {
    ...checkpoint("llama"),
    "config.json": JSON.stringify({ ...config, intermediate_size: widened(config.intermediate_size) }),
    "model.safetensors": safetensors(Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, shape.map(widened)])), "BF16"),
  };
  await using visit = await site.open("lab=models&generate=512&ignore_eos=true&temperature=1&controls=folder");
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.click("control.folder")]);
  await chooser.setFiles(save(`${scratch}/slow`, slow));
  const written = async () => /As trained, it writes “(.+?)”\. Without/su.exec(await visit.described("picture"))?.[1] ?? "";
  let start = "";
  while (start === "") start = await written();
  while ((await written()).length <= start.length) await visit.page.waitForTimeout(20);
  assert.match(await visit.text("finding"), /^Working/);
  await visit.click("jobs.clear");
  await visit.twin("finding").filter({ hasText: "not running" }).waitFor();
  const stopped = await written();
  await visit.page.waitForTimeout(300);
  assert.equal(await written(), stopped);
  assert.ok(stopped.startsWith(start));
});
