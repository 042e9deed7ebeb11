// Builds build/site from web/ and the modules in build/wasm, and the package's module, types and command into build/lib.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundling } from "./bundle.ts";
import { buildGuide } from "./guide.ts";
import { splitLabs } from "./labs.ts";
import { webNotices } from "./notices.ts";
import { writePageFiles } from "./page-files.ts";

const site = "build/site";

rmSync(site, { recursive: true, force: true });
await writePageFiles();
const define = { labFiles: JSON.stringify(splitLabs(site)) };
const entryPoints = { poslab: "web/api/index.ts", "poslab-embed": "web/embed/element.ts", page: "web/page/main.ts", share: "web/page/share.ts", worker: "web/page/worker.ts" };
await build({ ...bundling, entryPoints, outdir: site, format: "esm", define });
await build({ ...bundling, entryPoints: ["web/page/watch.ts"], outdir: site, format: "iife", target: "es2015" });
for (const name of ["index.html", "page.css", "icon.svg"]) cpSync(`web/page/${name}`, `${site}/${name}`);
for (const name of ["poslab-core.wasm", "poslab-jobs.wasm", "inter.woff2"]) cpSync(`build/wasm/${name}`, `${site}/${name}`);
cpSync("build/wasm/texts", `${site}/texts`, { recursive: true, filter: (path) => !path.endsWith(".all.txt") });
writeFileSync(`${site}/embed.html`, readFileSync("web/page/index.html", "utf8").replace("<html", '<html class="embedded"'));
writeFileSync(`${site}/THIRD-PARTY.txt`, webNotices());
await buildGuide(site);

// Without an address of its own, Emscripten's code names no file that a bundler would look for.
await build({ ...bundling, entryPoints: { poslab: "web/api/inlined.ts" }, outdir: "build/lib", format: "esm", define: { "import.meta.url": '""' } });
await build({ ...bundling, entryPoints: ["web/tools/serve.ts"], outdir: "build/lib", format: "esm", platform: "node", minify: false });
const types = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", ".", "--outDir", "build/lib/types"];
execFileSync(process.execPath, ["node_modules/.bin/tsc", "--project", "web", ...types], { stdio: "inherit" });
