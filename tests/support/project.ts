// The npm package, installed in a project that bundles it with no settings.
import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after } from "node:test";
import { serve } from "../../web/tools/server.ts";
import { Visit, launch } from "./browser.ts";

export const root = realpathSync(mkdtempSync(`${tmpdir()}/poslab-`));
const site = await launch();
after(async () => {
  await site.close();
  rmSync(root, { recursive: true });
});

mkdirSync(`${root}/node_modules/poslab`, { recursive: true });
execFileSync("tar", ["-xzf", globSync("build/dist/poslab-*.tgz")[0], "-C", `${root}/node_modules/poslab`, "--strip-components=1"]);
const program = 'import { load } from "poslab";\nload().then((lab) => console.log(lab.table("binary", { length: 2, dim: 2 }).data.join()));';
writeFileSync(`${root}/package.json`, '{ "dependencies": { "poslab": "*" } }');
writeFileSync(`${root}/main.js`, program);
writeFileSync(`${root}/index.html`, '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>');

export async function checkPage(url: string) {
  await using visit = new Visit(await (await site.browser.newContext()).newPage());
  await Promise.all([visit.page.waitForEvent("console", (message) => message.text() === "0,0,0,1"), visit.page.goto(url)]);
}

export async function checkFolder(folder: string) {
  const { server, url } = await serve(folder, 0);
  await checkPage(url).finally(() => server.close());
}
