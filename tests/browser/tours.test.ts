// Taking a tour, and making one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, phone } from "../support/browser.ts";
import { hostSite } from "../support/host.ts";

const site = await launch();
after(() => site.close());

const calm = { viewport: { width: 700, height: 500 }, reducedMotion: "reduce" };
const shows = (visit, id, hasText) => visit.twin(id).filter({ hasText }).waitFor();

async function swipe(visit, right) {
  const { y } = await visit.box("tour.caption");
  visit.device ??= await visit.page.context().newCDPSession(visit.page);
  const touch = (type, ...xs) => visit.device.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y: y + 10 })) });
  await touch("touchStart", 180 - right / 2);
  await touch("touchMove", 180 + right / 2);
  await touch("touchEnd");
}

const ways = {
  keyboard: { options: calm, next: (visit) => visit.page.keyboard.press("Space"), back: (visit) => visit.page.keyboard.press("ArrowLeft") },
  touch: { options: { ...phone, deviceScaleFactor: 1, reducedMotion: "reduce" }, next: (visit) => swipe(visit, -200), back: (visit) => swipe(visit, 200) },
};

// `make test-sweeps` takes each tour the other way, and in the other language.
const walks = process.env.SWEEP ? [["intro", "keyboard", "en"], ["lecture", "touch", "zh"]] : [["intro", "touch", "zh"], ["lecture", "keyboard", "en"]];

for (const [name, way, lang] of walks) {
  test(`${name} goes to its end by ${way}, through a reload in the middle`, async () => {
    const { options, next, back } = ways[way];
    const slides = readFileSync(`src/tours/${name}.tour`, "utf8").split(/^scene:/m).slice(1);
    const said = (slide, key) => slide?.match(new RegExp(`^${key}${lang === "zh" ? "\\.zh" : ""}: (.*)`, "m"))?.[1];
    await using visit = await site.open(`tour=${name}&lang=${lang}`, options);
    for (const [index, slide] of slides.entries()) {
      if (index > 0) await next(visit);
      await shows(visit, "tour.place", new RegExp(`^\\D*${index + 1}\\D`));
      assert.deepEqual(await visit.scene(), { v: "1", tour: name, slide: String(index + 1), lang });
      if (index === 8) await visit.page.reload().then(() => visit.ready());
      const [ids, answer] = [await visit.ids(""), said(slides[index - 1], "answer")];
      assert.equal(await visit.text("tour.caption"), said(slide, "caption"));
      assert.deepEqual(["figure.picture", "error", "tour.answer"].map((id) => ids.includes(id)), [true, false, answer !== undefined]);
      if (answer) assert.ok((await visit.text("tour.answer")).endsWith(answer));
    }
    await back(visit);
    await visit.page.waitForURL(new RegExp(`slide=${slides.length - 1}&`));
  });
}

test("the reader leaves for the full lab and comes back, and an unknown tour loses nothing", async () => {
  await using visit = await site.open("tour=intro&slide=12", { ...calm, viewport: { width: 1000, height: 500 } });
  await visit.click("tour.next");
  await visit.click("tour.full_lab");
  assert.ok((await visit.ids("section.")).length > 0);
  await visit.click("lab.order");
  await visit.click("tour.return");
  assert.deepEqual(await visit.scene(), { v: "1", tour: "intro", slide: "13", lang: "en" });
  await visit.go("tour=intr");
  assert.match(await visit.text("error"), /no tour "intr".*intro/);
  assert.match(await visit.text("tour.title"), /sine with cosine/);
});

test("Next goes on by one slide after a refused value", async () => {
  await using visit = await site.open("tour=lecture&slide=16", { ...calm, viewport: { width: 1000, height: 500 } });
  await visit.click("tour.next");
  await visit.click("tour.slide.16");
  await visit.type("control.k.typed", "x");
  await visit.twin("error").waitFor();
  await visit.click("tour.next");
  assert.equal((await visit.scene()).slide, "17");
});

test("a slide in large type fits a low projector, with its controls and its player", async () => {
  await using visit = await site.open("tour=lecture&slide=4", { ...calm, viewport: { width: 1280, height: 720 } });
  await visit.finished();
  const { y, height } = await visit.box("player.picture.play");
  assert.ok(y + height <= 720, `it ends at ${y + height}`);
});

test("a lecturer makes a tour, which travels as a file and into a page, with its captions as text", async () => {
  const caption = '<img src=x onerror="throw 1"> & 位置 {0} #1';
  await using visit = await site.open("lab=shift&k=5", { ...calm, viewport: { width: 1000, height: 600 } });
  await visit.click("tools");
  await visit.click(await visit.page.locator("#twins > button", { hasText: "Make a tour" }).getAttribute("data-id"));
  await visit.click("lab.order");
  await visit.click("editor.add");
  assert.equal(await visit.twin("editor.title").inputValue(), "", "typing would mix into the title that it was given");
  await visit.twin("editor.caption").fill(caption);
  await visit.click("editor.earlier");
  const [download] = await Promise.all([visit.page.waitForEvent("download"), visit.click("editor.save")]);
  const file = readFileSync(await download.path(), "utf8");
  assert.match(file, /^PosLab tour 1\n\nscene: v=1&lab=order\n[^]*\nscene: v=1&lab=shift&k=5\n/);
  await visit.click("editor.present");
  assert.equal(await visit.text("tour.caption"), caption);
  await visit.click("tour.full_screen");
  await visit.page.waitForFunction(() => document.fullscreenElement);

  const drop = (text) =>
    visit.page.evaluate((contents) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([contents], "monday.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, text);
  await drop(file.replace("caption:", "captoin:"));
  await shows(visit, "error", /Line 5 .*"captoin"/);
  assert.equal(await visit.text("tour.caption"), caption);
  await drop(file.replace("#1", "#2"));
  await shows(visit, "tour.caption", "#2");

  const host = await hostSite(site.browser);
  after(() => host.close());
  await using page = await host.open(`<pos-lab tour="${file.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"></pos-lab>`);
  const inFrame = (id) => page.page.frameLocator("iframe").locator(`[data-id="${id}"]`);
  assert.equal(await inFrame("tour.caption").textContent(), caption);
  await page.page.locator("pos-lab").evaluate((element) => element.setAttribute("slide", "2"));
  await inFrame("tour.title").filter({ hasText: "sine and cosine" }).waitFor();
});
