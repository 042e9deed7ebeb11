// tidy.ts JOBS [FILE...]: clang-tidy on every C++ source, those of the WebAssembly shells too.
import { execFile } from "node:child_process";
import { globSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";

const tools = process.env.TOOLS ?? ".toolchain";
const imgui = process.env.IMGUI_DIR ?? `${tools}/imgui`;
const [sysroot] = globSync(`${tools}/env/lib/emscripten-*/cache/sysroot`);

// The build's own commands will not do: their precompiled header, and their SIMD headers, are another clang's.
const common = ["-std=c++20", "-Isrc", "-Itests/core", "-isystem", imgui, "-w", `-resource-dir=${tools}/env/lib/clang/21`, "--embed-dir=shaders",
  "--embed-dir=build/wasm/texts", "--embed-dir=src/tours",
  "-isystem", `${tools}/libraries`, "-isystem", `${tools}/libraries/simdutf/include`,
  '-DPOSLAB_VERSION=""', '-DIMGUI_USER_CONFIG="ui/imgui_config.h"', "-DHWY_COMPILE_ONLY_EMU128", "-DIMGUI_DISABLE_SSE",
  "-DDOCTEST_COUNTER=__COUNTER__"]; // with this clang, doctest would name cases by their lines, which repeat across a folder
const native = [`--config=${tools}/env/bin/x86_64-conda-linux-gnu-clang++.cfg`, `--gcc-toolchain=${tools}/env`, "--target=x86_64-conda-linux-gnu",
  "-isystem", `${tools}/env/include/freetype2`];
const wasm = ["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, "-isystem", `${sysroot}/include/compat`, "-fwasm-exceptions",
  "-isystem", "build/wasm/include"];

// Most of the time goes on headers, so each folder is read as one file, as it is compiled. The fuzzers are
// programs of their own.
function folderFiles(): string[] {
  const apart = (path: string) => /kernels\.cpp|^tests\/(fuzz|core\/main)/.test(path);
  const sources = globSync(["src/**/*.cpp", "tests/*/*.cpp"]);
  const folders = new Set(sources.filter((path) => !apart(path)).map(dirname));
  return [...folders].map((folder) => {
    const includes = sources.filter((path) => dirname(path) === folder && !apart(path)).map((path) => `#include "${resolve(path)}"\n`);
    mkdirSync(`build/tidy/${folder}`, { recursive: true });
    writeFileSync(`build/tidy/${folder}/all.cpp`, includes.join(""));
    return `build/tidy/${folder}/all.cpp`;
  }).concat(sources.filter(apart));
}

const [jobs = "1", ...chosen] = process.argv.slice(2);
const files = chosen.length > 0 ? chosen : folderFiles();

async function work(): Promise<void> {
  for (let file = files.pop(); file; file = files.pop()) {
    const target = /apps\/(browser|bindings|fused|python|worker)\/|kernels\.cpp/.test(file) ? wasm : native;
    await promisify(execFile)(`${tools}/extra/bin/clang-tidy`, ["--quiet", file, "--", ...common, ...target]).catch(
      (failure: Error & { stdout?: string }) => {
        console.error(failure.stdout || failure.message);
        process.exitCode = 1;
      },
    );
  }
}

await Promise.all(Array.from({ length: Number(jobs) }, work));
