// What leaves the page: Share's snippets, a figure's way to another lab, and exports.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { launch, phone } from "../support/browser.ts";
import { eventually } from "../support/desktop.ts";
import { element, openBroken } from "../support/failures.ts";

const site = await launch();
after(() => site.close());

async function sharing(link, options) {
  const visit = await site.open(link, options);
  await visit.click("tool.share");
  await visit.page.locator("dialog").waitFor();
  return visit;
}
const snippet = (visit, kind) => visit.page.locator(`#share-${kind}`).inputValue();

test("the frame is tall enough on a phone and on a desk, and follows a dark page", async () => {
  await using visit = await sharing("lab=base&figures=picture,finding,distances&theme=light");
  await visit.page.locator(".gauges pos-lab[ready]").nth(1).waitFor({ state: "attached" });
  await visit.page.getByLabel("shorter on wide screens").check();
  const frame = await snippet(visit, "iframe");
  for (const viewport of [phone.viewport, { width: 600, height: 900 }, { width: 1280, height: 900 }]) {
    await using host = await openBroken(site, `<body style="color-scheme: dark; max-width: 720px; margin: 16px">${frame}`, { viewport, colorScheme: null });
    const root = host.page.frameLocator("iframe").locator("html[data-poslab]");
    const { hidden, paper } = await root.evaluate((html) => ({ hidden: html.scrollHeight - innerHeight, paper: html.style.getPropertyValue("--page") }));
    assert.equal(hidden, 0, `at ${viewport.width} px`);
    assert.match(paper, /^#[0-3]/);
  }
});

test("Share offers no frame until it has measured the figure", async () => {
  await using visit = await site.open("lab=shift");
  const { promise: released, resolve: release } = Promise.withResolvers();
  await visit.page.route("**/embed.html*", (route) => released.then(() => route.continue()));
  await visit.click("tool.share");
  await visit.page.locator("dialog").waitFor();
  assert.match(await snippet(visit, "element"), /lab="shift"/);
  assert.equal(await snippet(visit, "iframe"), "");
  release();
  await eventually(async () => assert.ok(Number(/height="(\d+)"/.exec(await snippet(visit, "iframe"))?.[1]) > 500));
});

test("a figure keeps its children on show while it has nothing to draw", async () => {
  const watch = "<script>new ResizeObserver(([{ contentRect }]) => (window.least = Math.min(window.least ?? 999, contentRect.height))).observe(document.querySelector('pos-lab'))</script>";
  await using host = await openBroken(site, element('lab="diagnose" example="column_exponent" figures="given" controls="none"') + watch);
  await host.page.frameLocator("iframe").locator('[data-id="figure.given"]').waitFor();
  assert.ok((await host.page.evaluate(() => window.least)) > 16);
});

test("Share keeps one figure, copies a theme only when asked, and follows its preview", async () => {
  await using visit = await sharing("length=20&dim=24&figures=table&controls=length&theme=dark");
  const ticked = visit.page.locator("fieldset").first().locator(":checked");
  assert.deepEqual([await ticked.count(), await ticked.isDisabled()], [1, true]);
  for (const kind of ["link", "element", "iframe"]) assert.doesNotMatch(await snippet(visit, kind), /theme/);
  await visit.page.getByLabel("Colours").selectOption("dark");
  assert.match(await snippet(visit, "iframe"), /theme=dark/);

  const preview = visit.page.locator("dialog > pos-lab");
  await preview.scrollIntoViewIfNeeded();
  const length = preview.frameLocator("iframe").locator('[data-id="control.length.typed"]');
  await length.fill("30");
  await length.press("Enter");
  await eventually(async () => assert.match(await snippet(visit, "element"), /length="30"/));
  await visit.page.getByRole("checkbox", { name: "The finding" }).check();
  await preview.frameLocator("iframe").locator("[data-id=finding]").waitFor();
  assert.equal(await length.inputValue(), "30");
});

test("an embedded figure opens another lab in a new tab, and stays", async () => {
  await using host = await openBroken(site, element('lab="train" encoding="learned" steps="2" compare="none" seeds="1" figures="learned" controls="none"'));
  const button = host.page.frameLocator("iframe").getByRole("button", { name: /Open it in.*Encodings/ });
  const [tab] = await Promise.all([host.page.context().waitForEvent("page"), button.press("Enter")]);
  await tab.locator('[data-id="figure.picture"]').waitFor();
  assert.match(tab.url(), /\/#v=1.*encoding=table/);
  assert.equal(await host.page.locator("pos-lab").evaluate((figure) => figure.scene.lab), "train");
});

test("a tall figure is whole in its PNG, and a causal bias has its mask in CSV", async () => {
  const saved = async (link, format) => {
    await using visit = await site.open(link);
    await visit.click("tool.export");
    const [download] = await Promise.all([visit.page.waitForEvent("download"), visit.click(`export.${format}`)]);
    return readFileSync(await download.path());
  };
  const tall = `lab=order&figures=tokens&dim=8&text=${Array.from({ length: 60 }, (_, i) => `${"w".repeat(40)}${i}`).join("+")}`;
  const height = Number(/height="(\d+)/.exec(await saved(tall, "svg"))[1]);
  assert.ok(height > 2040, `only ${height} px`);
  assert.ok(Math.abs(PNG.sync.read(await saved(tall, "png")).height / 2 - height) < 0.05 * height);
  assert.match(String(await saved("lab=relative&text=a+b&causal=true&figures=biases", "csv")), /"a",-?0,-inf/);
});

test("Copy says so only when the browser has copied, and the notice ends with its scene", async () => {
  await using visit = await site.open("lab=relative&encoding=bias", { permissions: ["clipboard-read", "clipboard-write"] });
  await visit.click("tool.code");
  await visit.click("code.copy");
  await visit.twin("notice").filter({ hasText: "Copied" }).waitFor();
  await visit.go("lab=relative&encoding=alibi");
  assert.equal(await visit.twin("notice").count(), 0);
  // As on a page that is not served over https.
  await visit.page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await visit.click("code.copy");
  await eventually(async () => assert.match(await visit.text("notice"), /Nothing was copied/));
});

test("a figure keeps the language that a script gave it, and finds the page's through a shadow tree", async () => {
  await using host = await openBroken(site, '<script type="module" src="poslab-embed.js"></script><div lang="zh"></div>');
  const scenes = await host.page.evaluate(async () => {
    await customElements.whenDefined("pos-lab");
    const [given, plain] = [document.createElement("pos-lab"), document.createElement("pos-lab")];
    given.scene = { lab: "order", lang: "zh", theme: "dark" };
    document.body.append(given);
    document.querySelector("div").attachShadow({ mode: "open" }).append(plain);
    return [given.scene, plain.scene];
  });
  assert.deepEqual(scenes, [{ lab: "order", lang: "zh", theme: "dark" }, { lang: "zh", theme: "light" }]);
});
