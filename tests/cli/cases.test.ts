// Bugs as people have met them, and their corrected twins. The command and the lab must give each its right answer.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { json, poslab } from "../support/cli.ts";

const folder = "tests/fixtures/cases";
const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => rmSync(scratch, { recursive: true }));

function written(name, contents) {
  writeFileSync(`${scratch}/${name}`, JSON.stringify(contents));
  return `${scratch}/${name}`;
}

const used = new Set();
function filesOf(name) {
  if (name.startsWith("/")) return [name];
  const all = [[".txt"], [".npy"], ["-before.npy", "-after.npy"], ["-cos.npy", "-sin.npy"]];
  const [stem, kind] = name.split(":");
  const found = all.find(([first]) => existsSync(`${folder}/${stem}${first}`) && first.includes(kind ?? "")).map((end) => stem + end);
  for (const file of found) used.add(file);
  return found.map((file) => `${folder}/${file}`);
}

const halves = { expected: "rope(pairs=halves)" };
const cosineFirst = { expected: "sinusoidal(layout=split, first=cosine)" };
const config = (name) => ({ config: `${folder}/${name}.json` });
const [tiny, llama32, gemma3, bloom, hunyuan, ernie] = ["00-tiny-llama", "15-llama32", "18-gemma3", "24-bloom", "26-hunyuan", "29-ernie4_5"].map((name) => config(`${name}-config`));
const ladder = (base, width) => written(`${width}.json`, Array.from({ length: width / 2 }, (_, i) => base ** ((-2 * i) / width)));
const qwen3 = { config: written("qwen3.json", { model_type: "qwen3", hidden_size: 1024, num_attention_heads: 16, head_dim: 128, rope_theta: 1e6 }) };
const phi = { config: written("phi.json", { model_type: "phi", hidden_size: 2560, num_attention_heads: 32, partial_rotary_factor: 0.4 }) };
const meta = { config: written("params.json", { dim: 64, n_layers: 1, n_heads: 4, rope_theta: 1e4 }) };
const stranger = { config: written("stranger.json", { model_type: "stranger", hidden_size: 64, num_attention_heads: 4, rope_theta: 1e4 }) };
const range = (first, count, step = 1) => Array.from({ length: count }, (_, i) => first + i * step);
const axial = { expected: "rope2d(widths=[24,20,20], pairs=adjacent)" };
const logBias = written("bias.json", range(0, 2).map(() => range(0, 6).map((q) => range(0, 6).map((k) => -Math.log1p(Math.abs(q - k))))));

// The numbers, the options, the verdict or the mistake, what the explanation says, and other fields.
const cases: [string, object, string, RegExp, object?][] = [
  [ladder(1e6, 64), qwen3, "other_width", /found 32, expected 64.*128 \(head_dim\)/],
  [ladder(1e4, 80), phi, "other_width", /found 40, expected 16.*partial_rotary_factor/],
  ["26-alpha-ignored", hunyuan, "other_settings", /found 10,000, expected 11,158,840/],
  ["26-transformers-correct", hunyuan, "convention", /All clear/, { cleared: true }],
  ["29-ernie4_5-correct", ernie, "convention", /was expected/],
  ["29-ernie4_5-halves", ernie, "other_pairing", /found the two halves, expected adjacent/],
  ["12-nanochat-correct", config("12-nanochat-config"), "convention", /direction=backward/],
  ["14-gguf-llama-correct", tiny, "other_pairing", /^[^.]*unless[^.]*GGUF/],
  ["14-gguf-llama-correct", meta, "convention", /was expected/],
  ["14-gguf-llama-correct", stranger, "unknown", /had to assume/],
  ["18-sliding-scaled", gemma3, "extra_scaling", /found linear, expected none.*Sliding/],
  ["18-sliding-correct", gemma3, "convention", /Sliding/, { cleared: false }],
  ["15-factor-32-correct", llama32, "convention", /All clear/, { notes: [] }],
  ["15-factor-32-correct", config("15-params"), "unknown", /assume \(factor.*factor=32/],
  ["15-unscaled", llama32, "missing_scaling", /pair 15/],
  ["15-unscaled", config("15-params"), "missing_scaling", /use_scaled_rope/],

  ["02-head-axis-bshd", { ...halves, axes: "bshd" }, "head_axis", /index of the head/],
  ["02-head-axis-bhsd", { ...halves, axes: "bhsd" }, "head_axis", /index of the head/],
  ["02-head-axis-bshd", halves, "convention", /^No mistake if axis 2[^.]*axis 1 does, the index of a head/, { cleared: false }],
  ["04-control-correct", { ...halves, start: 7 }, "convention", /one token/, { positions: [7] }],
  ["04-one-head-turned", { ...halves, start: 7 }, "uneven_heads", /not turned: 1, 2, 3/],

  ["05-decode-at-zero", { ...halves, start: 40 }, "wrong_positions", /found 0, 0, 0, 0, expected 40 to 43/, { positions: [0, 0, 0, 0] }],
  ["05-chunk-restarts", { ...halves, start: 40 }, "wrong_positions", /found 0 to 3, expected 40 to 43/],
  ["07-offset-jump", halves, "wrong_positions", /found 0 to 6, then 12, 13, 14/, { positions: [...range(0, 7), 12, 13, 14] }],
  ["07-offset-jump", {}, "wrong_positions", /unless those positions were meant/],
  ["09-packed-reset", { ...halves, positions: "0,1,2,3,4,5,0,1,2,3" }, "convention", /All clear/, { cleared: true }],
  ["09-packed-reset", { ...halves, positions: "0..9" }, "wrong_positions", /found 0 to 5, then 0 to 3/],
  ["11-positions-doubled", config("11-internlm3-config"), "wrong_positions", /found 0, 2, 4/, { positions: range(0, 8, 2) }],
  ["39-relative-correct", {}, "convention", /positions 5 to −5/, { spec: "sinusoidal", positions: range(5, 11, -1) }],

  ["01-mixed-layout", halves, "mixed_layout", /lengths change.*row 1/],
  ["01-mixed-layout", {}, "mixed_layout", /lengths change/],
  ["01-mixed-layout:cos", halves, "mixed_layout", /^[^.]*unless your code reorders/],
  ["20-unfilled-zeros", tiny, "unfilled", /never filled/],
  ["21-half-exponent", tiny, "half_exponent", /halved/],
  ["22-index-from-minus-one", tiny, "shifted_index", /starts at −1/],
  ["23-mlx-freqs-correct", llama32, "convention", /reciprocals/],
  ["23-gguf-rope-freqs-correct", llama32, "convention", /GGUF/],
  ["23-mlx-plain-freqs-correct", tiny, "growing", /^[^.]*lost sign[^.]*MLX/],
  ["23-mlx-print", llama32, "convention", /that the print-out shows/, { cleared: false }],
  ["23-mlx-print", { expected: "rope(base=500000)" }, "differs", /entry/],
  ["40-dropout-output", {}, "convention", /dropout with p = 0.1/, { spec: "sinusoidal" }],

  ["36-timestep-cos-first-correct", {}, "exchanged", /^[^.]*diffusion/],
  ["36-timestep-cos-first-correct", cosineFirst, "convention", /All clear/],
  ["36-timestep-sin-first-wrong", cosineFirst, "exchanged", /found the sine, expected the cosine/],
  ["36-timestep-shift-1", cosineFirst, "other_settings", /Spacing/],
  ["24-rank0-correct", bloom, "convention", /heads 0 to 7 of 16/],
  ["24-rank1-correct", bloom, "convention", /heads 8 to 15 of 16/],
  ["24-rank1-local-slopes", bloom, "local_slopes", /found 8, expected 16/],
  ["47-alibi-matrix-correct", {}, "convention", /bias/, { spec: "alibi", subject: "bias" }],
  ["42-window-bool", {}, "unknown", /mask.*window of 5/, { fix: null }],
  ["42-window-additive", tiny, "unknown", /mask.*window of 5/, { fix: null }],
  ["08-left-pad-ids-right", {}, "unknown", /position ids.*1, 1, 0 to 3/, { fix: null }],
  ["08-left-pad-ids-wrong", {}, "unknown", /position ids/, { fix: null }],
  ["48-row28-zero-correct", {}, "unknown", /are zero/, { fix: null }],

  // Positions with several axes are neither cleared nor blamed.
  ["34-axial-correct", {}, "convention", /Axis 1 has 20 columns, in pairs 12 to 21/, { spec: "rope2d(widths=[24,20,20])", cleared: false }],
  ["34-axial-correct", { ...axial, grid: "2x2x3" }, "convention", /All clear/, { cleared: true }],
  ["34-axial-correct", { ...axial, grid: "2x3x2" }, "wrong_positions", /Positions on axis 1/],
  ...[{}, axial].map((options) => ["34-axial-wrong-split", options, "wrong_split", /found 22\/20\/22, expected 24\/20\/20/]),
  ["35-grid-correct", {}, "convention", /Axis 1 has 8 columns/, { spec: "sinusoidal2d" }],
  ["35-grid-correct", { expected: "sinusoidal2d", grid: "3x4" }, "convention", /All clear/, { cleared: true }],
  ["35-grid-transposed", {}, "transposed_grid", /^[^.]*unless/],
  ["37-mrope-correct", config("28-qwen3-vl-config"), "convention", /was expected/, { cleared: false }],
  ["37-mrope-blocked", config("28-qwen3-vl-config"), "other_settings", /found in blocks, expected taking turns/],

  // A sum is held to the term that the numbers can show, and a formula to its own values.
  ["04-control-correct", { expected: "alibi + rope(pairs=halves) + window(4)", start: 7 }, "convention", /one token/],
  ["04-control-correct", { expected: "rope + alibi", start: 7 }, "other_pairing", /found the two halves/],
  [ladder(1e4, 80), { expected: 'rope(freq="10000 ^ (-2 * pair / d)")' }, "convention", /All clear/],
  [ladder(1e4, 80), { expected: 'rope(freq="pair < 20 ? 10000 ^ (-2 * pair / d) : 0")' }, "other_settings", /pair 20/],
  [logBias, { expected: "bias(\"-log(1 + abs(q - k))\")" }, "convention", /All clear/],
  [logBias, { expected: "bias(\"-log(2 + abs(q - k))\")" }, "differs", /found 0, expected −0.69/],
  ...["bias(a=2)", "shaw", "xl"].map((expected) => [logBias, { expected }, "unknown", /learn/]),

  ["41-tensorflow-split", {}, "convention", /clears nothing/, { spec: "sinusoidal(layout=split)", cleared: false }],
  ...["c-pos-label", "candle", "jax", "mlx-default", "torch-default-ellipsis"].map((name) => [`50-paste-${name}`, {}, "convention", /position table/, { spec: "sinusoidal" }]),
  ...["c-indexed", "c-initializer", "c-wrapped-list", "node-float32array", "rust-dbg", "rust-vec", "torch-rank-prefix"].map((name) => [`50-paste-${name}`, {}, "convention", /frequencies/, { spec: "rope", cols: 16 }]),
  ["50-paste-torch-complex", {}, "convention", /cache/, { spec: "rope" }],
];

for (const [name, options, answer, words, fields = {}] of cases) {
  const [file, second] = filesOf(name);
  const flags = Object.entries({ file, ...(second && { after: second }), ...options }).flatMap(([key, value]) => [`--${key}`, String(value)]);
  test(`${name.split("/").at(-1)} with ${Object.keys(options).join(" and ") || "nothing"}: ${answer}`, () => {
    const found = json("diagnose", ...flags);
    assert.equal(found.mistake ?? found.verdict, answer, found.explanation);
    assert.match(found.explanation, words);
    for (const [key, value] of Object.entries(fields)) assert.deepEqual(found[key], value, key);
    assert.equal(json("show", "diagnose", ...flags).finding, found.explanation);
  });
}

test("positions that do not divide among the axes are refused with the cause", () => {
  const { status, stderr } = poslab("diagnose", ...filesOf("34-axial-correct"), "--expected", axial.expected, "--positions", "0,1,2,3");
  assert.equal(status, 2);
  assert.match(stderr, /position on every axis/);
});

test("no file of numbers among the cases is left out", () => {
  assert.deepEqual(readdirSync(folder).filter((file) => /\.(npy|txt)$/.test(file) && !used.has(file)), []);
});
