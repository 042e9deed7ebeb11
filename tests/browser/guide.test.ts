// The guide's pages, with scripts and without.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible } from "../support/axe.ts";
import { Visit, launch, phone } from "../support/browser.ts";

const site = await launch();
after(() => site.close());

const chapters = readdirSync("build/site/guide/en").filter((name) => name.endsWith(".html"));

const screens = { phone: { ...phone, deviceScaleFactor: 1 }, laptop: { viewport: { width: 1280, height: 800 } } };

/** All of it, or as much as the screen holds. */
function onScreen(id) {
  const { top, bottom, height } = document.getElementById(id).getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(height, innerHeight) - 8;
}

/** Presses every phrase, from the middle of the screen. */
function unseenPhrases() {
  for (const answer of document.querySelectorAll("details")) answer.open = true;
  return [...document.querySelectorAll("button[data-figure]")].flatMap((phrase) => {
    phrase.scrollIntoView({ block: "center" });
    phrase.click();
    return window.onScreen(phrase.dataset.figure) ? [] : phrase.textContent;
  });
}

/** Without the script that makes figures live. */
async function withoutFigures(options) {
  const context = await site.browser.newContext({ ...options, reducedMotion: "reduce" });
  await context.addInitScript(`window.onScreen = ${onScreen}`);
  await context.route("**/poslab-embed.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  return new Visit(await context.newPage());
}

test("on a phone with no live figures, every chapter has its pictures, no dead link, no serious axe finding, and phrases that bring their figures on screen", async () => {
  await using visit = await withoutFigures({ viewport: phone.viewport });
  assert.ok(chapters.length >= 15);
  const found = new Set();
  for (const path of chapters.flatMap((name) => [`en/${name}`, `zh/${name}`])) {
    await visit.page.goto(`${site.url}guide/${path}`);
    const { figures, pictures, targets, wide, unread } = await visit.page.evaluate(() => ({
      figures: document.querySelectorAll("pos-lab").length,
      pictures: document.querySelectorAll("pos-lab img").length,
      targets: [...document.querySelectorAll("a, img")].map((element) => element.href ?? element.src),
      wide: document.documentElement.scrollWidth,
      unread: /\*\*|\{\{|\]\(|\]\[/.exec(document.querySelector("main").textContent.replace(/import[^]*?return.*/, ""))?.[0],
    }));
    assert.deepEqual([pictures, wide, unread], [figures, 360, undefined], path);
    for (const [target] of targets.map((url) => url.split("#"))) {
      assert.ok(found.has(target) || (target.startsWith(site.url) && (await fetch(target)).ok), `${path}: ${target}`);
      found.add(target);
    }
    await assertAccessible(visit.page);
    assert.deepEqual(await visit.page.evaluate(unseenPhrases), [], path);
  }
});

test("a lab leads to its chapter, where a phrase drives the figure, and print shows the picture", async () => {
  await using visit = await site.open("lab=order");
  await visit.page.mouse.click(...(await visit.point("chapter")));
  await visit.page.waitForURL("**/guide/en/order.html");
  assert.equal(await visit.page.evaluate(async () => (await document.fonts.load('1em "Guide Math"')).length), 1);
  const phrase = visit.page.locator("button[data-set^='step=']").nth(2);
  const { figure, set } = await phrase.evaluate(({ dataset }) => ({ ...dataset }));
  await phrase.click();
  await visit.page.locator(`#${figure}[ready]`).waitFor();
  const [[key, value]] = new URLSearchParams(set);
  assert.equal((await visit.page.locator(`#${figure}`).evaluate((element) => element.scene))[key], value);
  const picture = visit.page.locator(`#${figure} img`);
  assert.equal(await picture.isVisible(), false);
  await visit.page.emulateMedia({ media: "print" });
  assert.equal(await picture.isVisible(), true);
  assert.deepEqual(visit.requests.filter((url) => !url.startsWith(site.url)), []);
});

test("on a laptop too, every phrase brings its figure on screen", async () => {
  await using visit = await withoutFigures(screens.laptop);
  for (const chapter of chapters) {
    await visit.page.goto(`${site.url}guide/en/${chapter}`, { waitUntil: "domcontentloaded" });
    assert.deepEqual(await visit.page.evaluate(unseenPhrases), [], chapter);
  }
});

for (const [name, screen] of Object.entries(screens)) {
  test(`on a ${name}, a live figure shows its phrase's own scene, and there is a way back to the text`, async () => {
    await using visit = new Visit(await (await site.browser.newContext({ ...screen, reducedMotion: "reduce" })).newPage());
    const { page } = visit;
    await page.goto(`${site.url}guide/en/context.html`);
    await page.getByRole("button", { name: "the start" }).click();
    await page.getByText("Answer").first().click();
    const phrase = page.getByRole("button", { name: "YaRN" });
    await phrase.click();
    await page.locator("#hands[ready]").waitFor();
    await page.waitForFunction(onScreen, "hands");
    const { remedy, moment } = await page.locator("#hands").evaluate((figure) => figure.scene);
    assert.deepEqual([remedy, moment], ["yarn", undefined]);

    await page.getByRole("button", { name: "Back to the text" }).click();
    const { y } = await phrase.boundingBox();
    assert.ok(y > 0 && y < screen.viewport.height && (await phrase.evaluate((element) => element === document.activeElement)));
    assert.equal(await page.locator(".back").isVisible(), false);
  });
}
