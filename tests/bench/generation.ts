// SmolLM2-135M on one thread: in Chromium beside wllama, natively beside llama.cpp and Transformers, and its peak memory.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { serve } from "../../web/tools/server.ts";
import { launch } from "../support/browser.ts";
import { json } from "../support/cli.ts";
import { watchMemory } from "../support/memory.ts";
import { median, row, versus } from "./report.ts";

const { PEER_PYTHON: python = ".toolchain/references/bin/python", LLAMA_CPP: llamaCpp = ".toolchain/llama.cpp" } = process.env;
const env = { ...process.env, OMP_NUM_THREADS: "1", PYTHONPATH: llamaCpp, LLAMA_CPP_LIB_PATH: `${llamaCpp}/build/bin`, HF_HUB_DISABLE_PROGRESS_BARS: "1" };
const folder = "build/models/HuggingFaceTB/SmolLM2-135M-Instruct";
const types = ["F32", "F16", "BF16"];
const [count, rounds] = [33, 5];
if (!types.every((type) => existsSync(`build/bench/smol-${type}.gguf`))) execFileSync(python, ["-B", "tests/bench/peer_gguf.py", folder], { env, stdio: "inherit" });

// Each word is one token. The model goes on repeating, so surely that 16-bit arithmetic picks the same tokens.
const words = "the old man walked along the river and told his daughter a story about two ships that never came home".split(" ");
const textOf = (length) => Array.from({ length }, (_, i) => ` ${words[i % words.length]}`).join("");
const prompt = textOf(128);
const command = ["run", folder, prompt, `--generate=${count}`, "--ignore-eos"];
const wanted = json(...command);
assert.equal(wanted.ids.length, 128);

/** The name and the time of the fastest. `results` has an object for each round, with a result for each name. */
function fastest(results, measure, names = Object.keys(results[0])) {
  return names.map((name) => [name, median(results.map((round) => round[name][measure]))]).toSorted((a, b) => a[1] - b[1])[0];
}

function compare(work, results, measure, target) {
  const peers = Object.keys(results[0]).filter((name) => name !== "PosLab");
  versus(work, fastest(results, measure, ["PosLab"])[1], ...fastest(results, measure, peers), target);
}

function memory(where, bytes) {
  const ratio = bytes / statSync(`${folder}/model.safetensors`).size;
  row(`Peak memory over the checkpoint's size, ${where}`, `${(bytes / 1e6).toFixed(0)} MB; ${ratio.toFixed(2)}x (${ratio < 1.3 ? "meets" : "MISSES"} 1.3x)`);
}

// These two run in a page, and give it a `generate`, whose times are in ms: to the first token, and for each later one.
async function loadPosLab({ url, model }) {
  const lab = await (await import(`${url}build/site/poslab.js`)).load();
  const names = ["config.json", "model.safetensors", "tokenizer.json"];
  const files = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await (await fetch(`${url}${model}/${name}`)).arrayBuffer()])));
  globalThis.generate = (text, tokens) => {
    const times = [];
    const start = performance.now();
    const result = lab.run(files, text, { generate: tokens, ignore_eos: true, onText: () => void times.push(performance.now()) });
    return { text: result.text, prompt: times[0] - start, token: (times.at(-1) - times[0]) / (tokens - 1) };
  };
}

async function loadWllama({ url, type, flash }) {
  const root = `${url}tests/bench/node_modules/@wllama/wllama/esm`;
  const wllama = new (await import(`${root}/index.js`)).Wllama({ default: `${root}/wasm/wllama.wasm` }, { suppressNativeLog: true });
  wllama.setCompat(null); // or it may turn to a CDN
  // Its default cache is float16, which WebAssembly converts in software.
  const settings = { n_ctx: 256, n_parallel: 1, n_threads: 1, n_gpu_layers: 0, flash_attn: flash, cache_type_k: "f32", cache_type_v: "f32" };
  await wllama.loadModel([await (await fetch(`${url}build/bench/smol-${type}.gguf`)).blob()], settings);
  globalThis.generate = async (text, tokens) => {
    const { choices, timings } = await wllama.createCompletion({ prompt: text, max_tokens: tokens, temperature: 0, ignore_eos: true, cache_prompt: false });
    return { text: choices[0].text, tokens: timings.prompt_n, prompt: timings.prompt_ms, token: timings.predicted_ms / (tokens - 1) };
  };
}

async function inBrowser() {
  const site = await launch();
  const { server, url } = await serve(".", 0);
  const generate = (page, text, tokens) => page.evaluate((given) => globalThis.generate(...given), [text, tokens]);
  async function open(load, options) {
    const page = await site.browser.newPage();
    await page.goto(`${url}build/site/THIRD-PARTY.txt`);
    await page.evaluate(watchMemory);
    await page.evaluate(load, { url, ...options });
    await generate(page, textOf(4), 2); // V8 optimises what has run once
    return page;
  }
  // The slow types would take minutes, so a short trial picks the type.
  const trial = {};
  for (const type of types) {
    const page = await open(loadWllama, { type, flash: false });
    trial[type] = await generate(page, textOf(16), 5);
    await page.close();
  }
  row("wllama's trial, in ms a token: reading, generating", types.map((type) => `${type} ${(trial[type].prompt / 16).toFixed(0)}, ${trial[type].token.toFixed(0)}`).join("; "));
  const pages = { PosLab: await open(loadPosLab, { model: folder }) };
  for (const type of new Set(["prompt", "token"].map((measure) => fastest([trial], measure)[0]))) {
    for (const flash of [false, true]) pages[`wllama ${type}${flash ? " flash" : ""}`] = await open(loadWllama, { type, flash });
  }
  const results = Array.from({ length: rounds }, () => ({}));
  for (const round of results) {
    for (const [name, page] of Object.entries(pages)) {
      round[name] = await generate(page, prompt, count);
      assert.deepEqual([round[name].tokens ?? 128, round[name].text], [128, wanted.text], name);
    }
  }
  compare("Generating after 128 tokens, a token, in Chromium", results, "token", 2);
  compare("Reading those 128 tokens, in Chromium", results, "prompt", 2);
  memory("WebAssembly's heap", await pages.PosLab.evaluate(() => globalThis.heap.buffer.byteLength));
  server.close();
  await site.close();
}

/** The command line prints each token as it comes. */
async function streamed() {
  const times = [];
  for await (const text of spawn("build/native/poslab", command).stdout.setEncoding("utf8")) if (text.trim()) times.push(performance.now());
  return { token: (times.at(-1) - times[0]) / (count - 1) };
}

async function natively() {
  const peers = spawn(python, ["-B", "tests/bench/peer_generation.py", folder], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(peers.stdout)[Symbol.asyncIterator]();
  async function ask(forms) {
    peers.stdin.write(`${JSON.stringify({ ids: wanted.ids, count, forms })}\n`);
    const round = JSON.parse((await lines.next()).value);
    for (const [name, { generated }] of Object.entries(round)) assert.deepEqual(generated, wanted.generated, name);
    return round;
  }
  const trial = await ask();
  const ranked = Object.keys(trial).toSorted((a, b) => trial[a].token - trial[b].token);
  row("The native peers' trial, in ms a token", ranked.map((name) => `${name} ${trial[name].token.toFixed(1)}`).join("; "));
  const results = [];
  while (results.length < rounds) results.push({ PosLab: await streamed(), ...(await ask(ranked.slice(0, 4))) });
  peers.stdin.end();
  compare("Generating after 128 tokens, a token, native", results, "token", 1.3);

  // Node cannot ask for a child's peak, which Linux gives in KiB.
  const peak = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, check=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)";
  memory("native", 1024 * Number(execFileSync(python, ["-c", peak, "build/native/poslab", ...command])));
}

const only = process.argv[2];
if (only !== "native") await inBrowser();
if (only !== "browser") await natively();
