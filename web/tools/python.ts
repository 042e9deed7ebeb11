// Gathers the built files of the Python package in build/python. pyproject.toml puts them into the wheel.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { bundling } from "./bundle.ts";
import { webNotices } from "./notices.ts";
import { writePageFiles } from "./page-files.ts";
import { wholePage } from "./whole-page.ts";

const folder = "build/python";
/** The page and the widget both run from blobs, against which no address can be resolved. */
const nowhere = '"file:///"';

mkdirSync(folder, { recursive: true });
await writePageFiles();
cpSync("build/wasm/poslab-python.wasm", `${folder}/core.wasm`);
cpSync("build/wasm/poslab-fused.wasm", `${folder}/fused.wasm`);
writeFileSync(`${folder}/page.html.gz`, gzipSync(await wholePage("web/page/notebook.ts", nowhere)));
await build({ ...bundling, entryPoints: ["web/embed/widget.ts"], outdir: folder, format: "esm", define: { "import.meta.url": nowhere } });
writeFileSync(`${folder}/THIRD-PARTY.txt`, webNotices());
