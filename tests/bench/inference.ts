// Attention and MiniLM in WebAssembly, beside ONNX Runtime Web.
import { globSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import * as ort from "onnxruntime-web";
import { load } from "../../build/site/poslab.js";
import { filesOf, weights, widestGap } from "../support/checkpoints.ts";
import { race, versus } from "./report.ts";

ort.env.wasm.numThreads = 1;
// The lead depends on the processor. Any other than AMD's is held to the Xeon's targets.
const targets = /AMD/.test(cpus()[0].model) ? { attention: 1.8, causal: 3.4, minilm: 1.8 } : { attention: 1.45, causal: 2.5, minilm: 1.4 };
const lab = await load();
const open = (path) => ort.InferenceSession.create(readFileSync(path), { executionProviders: ["wasm"] });

for (const length of [512, 2048]) {
  const arrays = Object.fromEntries(["q", "k", "v"].map((name) => [name, weights(name, [length, 512]).map((value) => 3.4 * value)]));
  const feeds = Object.fromEntries(Object.entries(arrays).map(([name, values]) => [name, new ort.Tensor(values, [1, length, 512])]));
  for (const causal of [false, true]) {
    const paths = globSync(`build/bench/${length}-${causal ? "causal" : "full"}-*.onnx`);
    const sessions = await Promise.all(paths.map(open));
    const attend = () => lab.attention({ ...arrays, length, dim: 512, heads: 8, causal }).output;
    const [ours, ...times] = await race(length === 512 ? 21 : 7, attend, ...sessions.map((session) => () => session.run(feeds)));
    const best = times.indexOf(Math.min(...times));
    const gap = widestGap(attend(), (await sessions[best].run(feeds)).y.data);
    versus(`Attention, ${length} tokens${causal ? ", causal" : ""}, WebAssembly`, ours, `ORT (${/(\w+)\.onnx/.exec(paths[best])[1]})`, times[best], causal ? targets.causal : targets.attention, gap, 1e-4);
    for (const session of sessions) await session.release();
  }
}

const files = filesOf("build/models/sentence-transformers/all-MiniLM-L6-v2");
const ids = Array.from({ length: 128 }, (_, i) => (i === 0 ? 101 : i === 127 ? 102 : 2000 + 37 * i));
const tensor = (values) => new ort.Tensor(BigInt64Array.from(values, BigInt), [1, 128]);
const feeds = { input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)), token_type_ids: tensor(ids.map(() => 0)) };
const session = await open("build/bench/onnx/model.onnx");
const [ours, theirs] = await race(21, () => lab.run(files, ids), () => session.run(feeds));
const sums = new Float64Array(384);
(await session.run(feeds)).last_hidden_state.data.forEach((value, i) => (sums[i % 384] += value));
versus("all-MiniLM-L6-v2, 128 tokens, WebAssembly", ours, "ORT", theirs, targets.minilm, widestGap(lab.run(files, ids).embedding, sums.map((sum) => sum / Math.hypot(...sums))), 1e-4);
