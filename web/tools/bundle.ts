// How the TypeScript is bundled, for the site and for the single file.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";

const builtFiles: Plugin = {
  name: "built files",
  setup(bundler) {
    const built = (path: string) => resolve("build/wasm", path.slice(path.indexOf(":") + 1));
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: `${built(path)}.js` }));
    bundler.onResolve({ filter: /^bytes:/ }, ({ path }) => ({ path, namespace: "bytes" }));
    bundler.onLoad({ filter: /./, namespace: "bytes" }, ({ path }) => ({ contents: readFileSync(built(path)), loader: "binary" }));
  },
};

export const bundling = { bundle: true, minify: true, target: "es2022", plugins: [builtFiles] } satisfies BuildOptions;
