// A faster product with a checkpoint's weights, for engines that have relaxed SIMD. See src/numeric/panels.h.
import binary from "bytes:poslab-fused.wasm";

export interface Fusable {
  wasmMemory: WebAssembly.Memory;
  wasmTable: WebAssembly.Table;
  weightsProductSlot(): number;
}

/** Any other engine, such as Safari's, keeps the module's own product. */
export async function fused<Module extends Fusable>(module: Module): Promise<Module> {
  if (!WebAssembly.validate(binary)) return module;
  const { instance } = await WebAssembly.instantiate(binary, { env: { memory: module.wasmMemory } });
  module.wasmTable.set(module.weightsProductSlot(), instance.exports.product);
  return module;
}
