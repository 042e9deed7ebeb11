/** From now on, `globalThis.heap` is the memory of the last WebAssembly module. It can be sent to a page as text. */
export function watchMemory() {
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const original = WebAssembly[name];
    WebAssembly[name] = async (...given) => {
      const made = await original(...given);
      globalThis.heap = Object.values((made.instance ?? made).exports).find((item) => item instanceof WebAssembly.Memory) ?? globalThis.heap;
      return made;
    };
  }
}
