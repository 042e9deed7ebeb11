// The notebook's figure in Chromium, with a stand-in for the kernel. notebook.check.ts has the real one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Visit, launch } from "../support/browser.ts";
import { eventually } from "../support/desktop.ts";

const site = await launch();
after(() => site.close());

/** As anywidget does, each figure gets a module of its own from a blob. */
async function showFigures([source, gzipped, scenes, config]) {
  const view = (bytes) => new DataView(bytes.buffer);
  Object.assign(window, { asked: 0, models: [] });
  for (const scene of scenes) {
    const state = { scene, svg: '<svg xmlns="http://www.w3.org/2000/svg"/>', files: { config: view(new TextEncoder().encode(config)) }, kernel: "one" };
    const listeners = {};
    const model = {
      get: (key) => state[key],
      set(key, value) {
        state[key] = value;
        listeners[`change:${key}`]();
      },
      on: (event, listener) => (listeners[event] = listener),
      save_changes: () => (model.saved = state.scene),
      send: () => ++window.asked && listeners["msg:custom"]({}, [view(Uint8Array.fromBase64(gzipped))]),
    };
    const widget = (await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))).default;
    widget.initialize({ model });
    widget.render({ model, el: document.body.appendChild(document.createElement("div")) });
    window.models.push(model);
  }
}

test("figures share one page, read their files, follow the kernel and tell it of changes", async () => {
  await using visit = new Visit(await (await site.browser.newContext({ viewport: { width: 900, height: 900 } })).newPage());
  const { page } = visit;
  await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", body: '<!doctype html><link rel="icon" href="data:,">' }));
  await page.goto(site.url);
  const scenes = [{ lab: "encodings", figures: "table", controls: "length", lang: "zh" }, { lab: "context", config: "config", figures: "settings", controls: "none", lang: "en" }];
  const config = JSON.stringify({ model_type: "llama", head_dim: 8, rope_theta: 4321, max_position_embeddings: 64 });
  await page.evaluate(showFigures, [readFileSync("build/python/widget.js", "utf8"), readFileSync("build/python/page.html.gz", "base64"), scenes, config]);
  const [table, context] = [0, 1].map((figure) => page.locator("pos-lab").nth(figure).frameLocator("iframe"));
  const length = table.locator('[data-id="control.length.typed"]');

  await context.locator('[data-id="figure.settings.all"][aria-label*="4321"]').waitFor();
  await length.selectText();
  await length.pressSequentially("30");
  await length.press("Enter");
  await length.blur();
  await page.waitForFunction(() => window.models[0].saved?.length === "30");
  assert.deepEqual(await page.evaluate(() => window.models[0].saved), { ...scenes[0], length: "30" });

  await page.evaluate((scene) => window.models[0].set("scene", scene), { ...scenes[0], length: "12" });
  await eventually(async () => assert.equal(await length.inputValue(), "12"));
  assert.equal(await page.evaluate(() => window.asked), 1);
  assert.deepEqual(visit.requests.filter((url) => !/^(blob|data):/.test(url)), [site.url]);
});
