// Every way in which loading can fail ends in a true message, or in a page that works.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serve } from "../../web/tools/server.ts";
import { launch } from "../support/browser.ts";
import { checkpoint } from "../support/checkpoints.ts";
import { element, openBroken } from "../support/failures.ts";
import { mockHub } from "../support/hub.ts";

const site = await launch();
const open = await serve("build/site", 0, { "access-control-allow-origin": "*" });
after(() => site.close().then(() => open.server.close()));

const training = "lab=train&steps=2&compare=none&seeds=1&figures=finding&controls=none";
const trainingKeys = training.replaceAll("&", " ");
const says = (where, words) => where.getByText(words).first().waitFor();
const twin = (where, id) => where.locator(`[data-id="${id}"]`);
const trained = async (where) => {
  await twin(where, "finding").filter({ hasText: "%" }).waitFor();
  await twin(where, "progress").waitFor({ state: "detached" });
};

for (const missing of ["embed.html", "page.js", "page.css", "poslab-page.wasm", "texts/en.txt", "worker.js", "poslab-jobs.wasm"]) {
  test(`${missing} is named when it is missing`, async () => {
    const inWorker = /worker|jobs/.test(missing);
    const words = new RegExp(`could not (load \\S*|run \\()${missing}`);
    await using embedded = await openBroken(site, element(trainingKeys), { missing });
    await says(inWorker ? embedded.page.frameLocator("iframe") : embedded.page, words);
    if (missing === "embed.html") return;
    await using alone = await openBroken(site, `#${training}`, { missing });
    await says(alone.page, words);
    assert.equal(await alone.page.getByText("Loading PosLab").count(), 0);
  });
}

test("Share names a file that it lacks", async () => {
  const press = (page) => twin(page, "tool.share").press("Enter");
  await using noDialog = await openBroken(site, "#v=1&figures=finding", { missing: "share.js", viewport: { width: 1280, height: 900 } });
  const told = new Promise((heard) => noDialog.page.on("dialog", (alert) => alert.dismiss().then(() => heard(alert.message()))));
  await press(noDialog.page);
  assert.match(await told, /could not load share\.js/);
  await using noPreview = await openBroken(site, "#v=1&figures=finding", { missing: "poslab-embed.js", viewport: { width: 1280, height: 900 } });
  await press(noPreview.page);
  await says(noPreview.page, "could not load poslab-embed.js");
});

test("the page works without watch.js, its typeface, its icon or toSorted", async () => {
  for (const missing of ["watch.js", "inter.woff2", "icon.svg"]) {
    await using visit = await openBroken(site, `#${training}`, { missing, prepare: () => delete Array.prototype.toSorted });
    await trained(visit.page);
  }
});

test("a sandboxed frame works with CORS, and otherwise says what it needs", async () => {
  const frame = (url, sandbox) => `<iframe sandbox="${sandbox}" src="${url}embed.html#${training}" height="500"></iframe>`;
  const hostOf = async (body) => {
    const context = await site.browser.newContext();
    const page = await context.newPage();
    await page.goto(`${site.url}THIRD-PARTY.txt`);
    await page.evaluate((html) => (document.body.innerHTML = html), body);
    return { inside: page.frameLocator("iframe"), [Symbol.asyncDispose]: () => context.close() };
  };
  await using closed = await hostOf(frame(site.url, "allow-scripts"));
  await says(closed.inside, "allow-same-origin");
  await using scriptless = await hostOf(frame(site.url, ""));
  await scriptless.inside.locator("noscript p").waitFor();
  assert.ok(await scriptless.inside.locator("#loading").isHidden());
  await using allowed = await hostOf(frame(open.url, "allow-scripts"));
  await trained(allowed.inside);
  await using nested = await hostOf(`<iframe sandbox="allow-scripts" height="500" srcdoc='${element(trainingKeys).replace("poslab-embed", `${open.url}$&`)}'></iframe>`);
  await trained(nested.inside.frameLocator("iframe"));
});

test("a browser that lacks WebAssembly, or forbids workers, is told so", async () => {
  await using old = await openBroken(site, "#v=1", { prepare: () => delete window.WebAssembly });
  await says(old.page, /could not start.*needs WebAssembly/);
  const forbid = () => {
    window.Worker = function () {
      throw new DOMException("No", "SecurityError");
    };
  };
  await using strict = await openBroken(site, `#${training}`, { prepare: forbid });
  await says(strict.page, "worker.js: SecurityError");
});

test("a shader that does not compile leaves still pictures", async () => {
  for (const word of ["size", "ramp"]) {
    const spoil = `{
      const { shaderSource } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.shaderSource = function (shader, text) { shaderSource.call(this, shader, text.includes("${word}") ? "?" : text) };
    }`;
    await using visit = await openBroken(site, "#v=1&length=8&dim=8", { prepare: spoil });
    await says(visit.page, "refused a shader");
    await visit.page.locator("main > svg").waitFor();
  }
});

test("each reply of a hub has its message", async () => {
  using hub = await mockHub({ "tiny/review": checkpoint("distilbert") });
  await using visit = await site.open(`lab=models&model=tiny/review&hub=${hub.url}`);
  visit.expected = /Failed to load resource/;
  const press = async () => {
    await visit.click("figure.download.0");
    await visit.finished();
  };
  for (const [status, words] of [[{ hub: 429 }, /too many requests/], [{ storage: 403 }, /refused the download.*403/], [{ hub: 503 }, /refused the download.*503/]]) {
    hub.status = status;
    await press();
    assert.match(await visit.text("error"), words);
  }
  hub.status = {};
  await press();
  hub.etag = '"second"';
  await press();
  assert.match(await visit.text("error"), /changed on the hub/);
  await press();
  await press();
  assert.match(await visit.text("finding"), /the model says/);
});
