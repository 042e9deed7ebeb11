import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { test } from "node:test";
import * as esbuild from "esbuild";
import { checkFolder, root } from "../support/project.ts";

test("esbuild bundles the package for a page and for Node", async () => {
  for (const platform of ["browser", "node"] as const) {
    const { warnings } = await esbuild.build({ entryPoints: [`${root}/main.js`], bundle: true, minify: true, platform, outdir: `${root}/${platform}` });
    assert.deepEqual(warnings, []);
  }
  assert.equal(execFileSync(process.execPath, [`${root}/node/main.js`], { encoding: "utf8" }), "0,0,0,1\n");
  cpSync(`${root}/index.html`, `${root}/browser/index.html`);
  await checkFolder(`${root}/browser`);
});
