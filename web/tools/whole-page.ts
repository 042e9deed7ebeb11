// The page as one file, with its modules, font and messages inside.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { bundling } from "./bundle.ts";

const read = (path: string) => readFileSync(path, "utf8");

/** `address` is the expression that stands for import.meta.url, and `extra` ends the body. */
export async function wholePage(entry: string, address: string, extra = ""): Promise<string> {
  const options = { ...bundling, format: "iife", define: { "import.meta.url": address } } as const;
  await build({ ...options, entryPoints: ["web/page/single-worker.ts"], outfile: "build/wasm/single-worker.js" });
  const { outputFiles } = await build({ ...options, entryPoints: [entry], write: false });
  return read("web/page/index.html")
    .replace('href="icon.svg"', () => `href="data:image/svg+xml,${encodeURIComponent(read("web/page/icon.svg"))}"`)
    .replace(/<link rel="stylesheet".*/, () => `<style>${read("web/page/page.css")}</style>`)
    .replace(/<script defer.*/, "")
    .replace("</body>", (end) => extra + end)
    .replace(/<script.*/, () => `<script type="module">${outputFiles[0]?.text}</script>`);
}
