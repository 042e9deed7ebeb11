// The site's poslab.js, which finds its WebAssembly beside itself.
import { loadCore, loadDisk } from "./core.ts";
import { functionsOf } from "./functions.ts";
import type { PosLab } from "./types.ts";

export type * from "./types.ts";

export async function load(): Promise<PosLab> {
  const disk = await loadDisk();
  const url = new URL("poslab-core.wasm", import.meta.url);
  return functionsOf(await loadCore(url.protocol === "file:" ? disk?.readFileSync(url) : undefined, url.href), disk);
}
