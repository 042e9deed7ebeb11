// The guide's pages, with scripts and without.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible } from "../support/axe.ts";
import { Visit, launch } from "../support/browser.ts";

const site = await launch();
after(() => site.close());

test("with scripts off, every chapter shows its figures, has no dead link, and has no serious axe finding", async () => {
  const context = await site.browser.newContext({ viewport: { width: 360, height: 740 } });
  await context.route("**/poslab-embed.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await using visit = new Visit(await context.newPage());
  const chapters = readdirSync("build/site/guide/en").filter((name) => name.endsWith(".html"));
  assert.ok(chapters.length >= 12);
  for (const path of chapters.flatMap((name) => [`en/${name}`, `zh/${name}`])) {
    await visit.page.goto(`${site.url}guide/${path}`);
    const { figures, pictures, targets, wide } = await visit.page.evaluate(() => ({
      figures: document.querySelectorAll("pos-lab").length,
      pictures: document.querySelectorAll("pos-lab img").length,
      targets: [...document.querySelectorAll("a, img")].map((element) => element.href ?? element.src),
      wide: document.documentElement.scrollWidth,
    }));
    assert.deepEqual([pictures, wide], [figures, 360], path);
    for (const target of targets) assert.ok(target.startsWith(site.url) && (await fetch(target)).ok, `${path}: ${target}`);
    await assertAccessible(visit.page);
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
  await visit.page.locator(`#${figure}`).scrollIntoViewIfNeeded();
  await visit.page.locator(`#${figure}[ready]`).waitFor();
  const [[key, value]] = new URLSearchParams(set);
  assert.equal((await visit.page.locator(`#${figure}`).evaluate((element) => element.scene))[key], value);
  const picture = visit.page.locator(`#${figure} img`);
  assert.equal(await picture.isVisible(), false);
  await visit.page.emulateMedia({ media: "print" });
  assert.equal(await picture.isVisible(), true);
  assert.deepEqual(visit.requests.filter((url) => !url.startsWith(site.url)), []);
});
