// Seeded random actions over every lab and tour, with real pointer and keyboard input.
import assert from "node:assert/strict";
import { checkpoint } from "./checkpoints.ts";
import { mockHub } from "./hub.ts";
import { watchMemory } from "./memory.ts";

const labs = "start order encodings attention properties base shift relative grid recurrent train context diagnose models".split(" ");
const places = [...labs.map((lab) => `lab=${lab}`), "tour=intro", "tour=lecture"];
const modelViews = ["run", "table", "generate", "loss", "distance", "long"];
const numbers = ["0", "1", "2", "3", "7", "16", "64", "100", "512", "0.5", "-1", "1e9", "1e-9", "99999999999", "", "x"];
const texts = ["", " ", "a", "a a a", "dog bites man", "猫捉老鼠", "👨‍👩‍👧 <b>&", "3 1 4 1 5", "1/0", "log(pos)", "pos^i", "((", "0,1", "rope(scaling=yarn, factor=4)", "none; binary"];
const files = ["0,1\n0.84,0.54\n", "[1, 0.1, 0.01, 0.001]", "[0, 0, 0]", "tensor([[1., ...]])", '{"model_type": "gemma3"}', '{"model_type": "bloom"}', "{"];
const keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Shift+ArrowRight", "Tab", "Escape", "Space", "Enter"];

/** After each tenth of the run, on the same scene: the size of the page's WebAssembly heap, what of it is in use, and its JavaScript heap. */
export async function monkey(site, count, seed) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (items) => items[Math.floor(random() * items.length)];
  using hub = await mockHub({ "tiny/bert": checkpoint("distilbert"), "tiny/llama": checkpoint("llama") });
  await using visit = await site.open("", { viewport: { width: 1000, height: 600 }, permissions: ["clipboard-write"] });
  const { page } = visit;
  visit.expected = /Failed to load resource/;
  await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
  await page.route("**/guide/**", (route) => route.fulfill({ status: 204 }));
  await page.addInitScript(watchMemory);
  await page.reload();
  await visit.ready();
  page.on("filechooser", (chooser) => chooser.isMultiple() || chooser.setFiles({ name: "file", mimeType: "text/plain", buffer: Buffer.from(pick(files)) }).catch(() => undefined));

  // What would leave the page is left alone. A model's name and hub are set by the link.
  const targets = () =>
    page.evaluate(() =>
      [...document.querySelectorAll("#twins > :is(button, input, select, [role=application], [data-grabs])")]
        .map((element) => ({ id: element.dataset.id, type: element.type ?? "plot", numeric: element.inputMode === "decimal" }))
        .filter(({ id }) => !/^(chapter|guide|tools|lab|control\.(hub|folder))/.test(id)),
    );
  const place = (id, across, down) =>
    page.evaluate(([name, x, y]) => {
      const element = document.querySelector(`[data-id="${name}"]`);
      element?.scrollIntoView({ block: "nearest" });
      const box = element?.getBoundingClientRect() ?? new DOMRect();
      return [box.x + x * box.width, box.y + y * box.height];
    }, [id, across, down]);

  async function act(step) {
    if (step % Math.min(25, Math.ceil(count / places.length)) === 0) {
      const where = places[visited++ % places.length];
      const model = `hub=${hub.url}&model=tiny/${pick(["bert", "llama", "llama"])}&view=${pick(modelViews)}`;
      const own = where.startsWith("tour") ? `slide=${1 + Math.floor(15 * random())}&tour_mode=${pick(["present", "present", "edit"])}` : `open=${pick(["all", "all", ""])}`;
      await page.setViewportSize({ width: pick([360, 700, 1000]), height: 600 });
      return visit.go(`${where}&${own}&theme=${pick(["light", "dark"])}${where === "lab=models" ? `&${model}` : ""}`);
    }
    if (await page.evaluate(() => document.querySelector("dialog") !== null)) return page.keyboard.press("Escape");
    const all = await targets();
    const { id, type, numeric } = pick(all.some((target) => target.id.startsWith("menu.")) ? all.filter((target) => target.id.startsWith("menu.")) : all);
    const at = await place(id, random(), random());
    if (type === "range" || (type === "plot" && random() < 0.3)) return visit.drag(at, await place(id, 1.4 * random() - 0.2, random()));
    await page.mouse.click(...at);
    if (type === "plot") await page.keyboard.press(pick(keys));
    if (type !== "text") return undefined;
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(pick(numeric ? numbers : texts));
    return page.keyboard.press("Enter");
  }

  let visited = 0;
  const heaps = [];
  const devtools = await page.context().newCDPSession(page);
  for (let step = 0; step < count; step++) {
    await act(step);
    const said = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return [...document.querySelectorAll("#twins > *")].map((element) => `${element.ariaLabel} ${element.textContent}`).join("\n");
    });
    const where = `step ${step}, ${page.url()}`;
    assert.deepEqual(visit.problems.splice(0), [], where);
    // Some messages are about NaN.
    assert.deepEqual(said.replace(/NaN (or|或)/g, "").match(/.{0,60}(\bNaN\b(?!.*(finite|有限))|bug of its own|自身出错).{0,60}/gi) ?? [], [], where);
    if ((step + 1) % (count / 10) !== 0) continue;
    // The last click may still be on its way.
    await visit.settle();
    // The page keeps the results of its last 64 jobs, of up to 32 MB. Two races of 60 tiny runs take their place.
    for (const first of [step, step + 100]) {
      await visit.go(`lab=train&steps=1&length=4&dim=4&heads=1&compare=none;learned;rope;alibi;t5&versus=causal&seeds=5&seed=${first}&figures=finding`);
      await visit.finished();
      assert.equal((await visit.scene()).seed, String(first));
    }
    await visit.go("lab=shift");
    await visit.idle();
    await devtools.send("HeapProfiler.collectGarbage");
    const [wasm, used] = await page.evaluate(() => [globalThis.heap.buffer.byteLength, document.querySelector("canvas").heapInUse()]);
    heaps.push({ wasm, used, script: (await devtools.send("Runtime.getHeapUsage")).usedSize });
  }
  return heaps;
}
