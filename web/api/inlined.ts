// What `import "poslab"` gives. It holds its WebAssembly, since bundlers differ on how a package's files are found.
import binary from "bytes:poslab-core.wasm";
import { loadCore, loadDisk } from "./core.ts";
import { functionsOf } from "./functions.ts";
import type { PosLab } from "./types.ts";

export async function load(): Promise<PosLab> {
  return functionsOf(await loadCore(binary), await loadDisk());
}
