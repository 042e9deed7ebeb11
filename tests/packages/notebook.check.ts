// make test-notebook: docs/example.ipynb in JupyterLab, from the wheel. It leaves the saved notebook in build/example.ipynb.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch } from "../support/browser.ts";
import { eventually } from "../support/desktop.ts";
import { environment, wheel } from "../support/environment.ts";

const python = environment(`${wheel}[notebook]`, "jupyterlab==4.7.0");
const { folder } = python;
const settings = {
  "@jupyter-widgets/jupyterlab-manager:plugin": { saveState: true },
  "@jupyterlab/apputils-extension:notification": { fetchNews: "false", checkForUpdates: false },
  "@jupyterlab/notebook-extension:tracker": { windowingMode: "none" },
};
mkdirSync(`${folder}/env/share/jupyter/lab/settings`, { recursive: true });
writeFileSync(`${folder}/env/share/jupyter/lab/settings/overrides.json`, JSON.stringify(settings));

const token = randomUUID();
const flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", `--IdentityProvider.token=${token}`, "--LabApp.extension_manager=readonly", "--LabApp.expose_app_in_browser=True"];
const homes = { JUPYTER_CONFIG_DIR: `${folder}/config`, JUPYTER_DATA_DIR: `${folder}/data`, IPYTHONDIR: `${folder}/ipython` };
const server = spawn(`${folder}/env/bin/jupyter-lab`, flags, { cwd: folder, stdio: "ignore", env: { ...process.env, ...homes, PATH: `${folder}/env/bin:${process.env.PATH}` } });
const site = await launch();
after(async () => {
  await site.close();
  server.kill();
  await once(server, "exit");
  python[Symbol.dispose]();
});

let url = "";
await eventually(async () => {
  ({ url } = JSON.parse(readFileSync(globSync(`${folder}/data/runtime/jpserver-*.json`)[0], "utf8")));
  await fetch(url);
});

const notebook = (name) => JSON.parse(readFileSync(`${folder}/${name}`, "utf8"));
const outputs = (name) => notebook(name).cells.flatMap((cell) => cell.outputs ?? []);

/** Opens it and runs all of its cells. */
async function opened(name) {
  const page = await (await site.browser.newContext({ viewport: { width: 1280, height: 1000 } })).newPage();
  page.setDefaultTimeout(90_000);
  const elsewhere = [];
  page.on("request", (request) => /^https?:/.test(request.url()) && !request.url().startsWith(url) && elsewhere.push(request.url()));
  await page.goto(`${url}doc/tree/${name}?token=${token}`);
  await page.waitForFunction(() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle");
  const command = (id) => page.evaluate((name) => window.jupyterapp.commands.execute(name).then(() => undefined), id);
  await command("notebook:run-all-cells");
  return { page, command, elsewhere };
}

async function alive(page, index) {
  await page.locator("pos-lab").nth(index).scrollIntoViewIfNeeded();
  await page.locator("pos-lab").nth(index).and(page.locator("[ready]")).waitFor();
  return page.locator("pos-lab").nth(index).frameLocator("iframe");
}

test("the example runs, its figure comes alive and follows Python, and a drag reaches Python", async () => {
  cpSync("docs/example.ipynb", `${folder}/example.ipynb`);
  const { page, command, elsewhere } = await opened("example.ipynb");
  await command("docmanager:save");
  assert.deepEqual(outputs("example.ipynb").filter((output) => output.output_type === "error"), []);
  cpSync(`${folder}/example.ipynb`, "build/example.ipynb");

  const frame = await alive(page, 0);
  assert.equal(await frame.locator('[data-id="control.offset.typed"]').inputValue(), "12");
  const { x, y, width, height } = await frame.locator('[data-id="control.offset"]').boundingBox();
  await page.mouse.move(x + 0.3 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + height / 2, { steps: 8 });
  await page.mouse.up();
  await page.screenshot({ path: "build/notebook.png" });

  const cell = page.locator(".jp-CodeCell", { hasText: "figure.scene" });
  await eventually(async () => {
    const offset = await frame.locator('[data-id="control.offset.typed"]').inputValue();
    assert.ok(Number(offset) > 20);
    await cell.locator(".cm-content").click();
    await command("notebook:run-cell");
    assert.equal((await cell.locator(".jp-OutputArea-output").textContent()).trim(), `'${offset}'`);
  });
  assert.deepEqual(elsewhere, []);
});

test("ten figures are saved as ten SVGs, without the module, even with the widgets' state", async () => {
  const source = 'import poslab\nfor k in range(10):\n    display(poslab.show("shift", k=k + 1, figures="picture"))';
  const example = JSON.parse(readFileSync("docs/example.ipynb", "utf8"));
  writeFileSync(`${folder}/ten.ipynb`, JSON.stringify({ ...example, cells: [{ id: "ten", cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }] }));
  const { page, command } = await opened("ten.ipynb");
  for (const index of [0, 9]) await alive(page, index);
  await command("docmanager:save");

  const pictures = outputs("ten.ipynb").map(({ data }) => JSON.stringify(data["image/svg+xml"]));
  assert.equal(new Set(pictures).size, 10);
  assert.ok(JSON.stringify(notebook("ten.ipynb").metadata.widgets).includes("_esm"));
  assert.ok(JSON.stringify(notebook("ten.ipynb")).length < 2 * pictures.join("").length + 10 * 15_000);
});
