// The generated code of every scheme, and of mixes, beside the core's own numbers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { load } from "poslab";
import { json, poslab } from "./cli.ts";

const lab = await load();
const [tokens, heads, width] = [12, 3, 8];

const tables = [
  "integer", "normalized", "binary", "sinusoidal", "learned", "formula", "sinusoidal2d", "sinusoidal2d(order=rows, base=50)",
  "sinusoidal(base=100, layout=split, spacing=endpoint, first=cosine, offset=2, scale=0.5, padding=3)", "sinusoidal(waves=sine)",
  'formula("round(pos / 2) + min(i, 3) * atan2(pair, d) - (not pos > 4 && i != 2 || n < 0) + 2 ^ -i + (-2) ^ 2 + log(d) + 7 // 2")',
  'formula("sign(pos - 3) * asin(i / d) + acos(0.5) + (pos % 3 ? tanh(i) : ceil(e)) - -(pos < i) + max(2, d) ^ 0.5 ^ 2 + mod(-pos, 4)")', 'formula("3")',
];
const inAttention = [
  "none", "rope", "rope(pairs=halves, fraction=0.5, direction=backward)", "alibi", "alibi(scale=4)", "t5(buckets=8, max_distance=9)", "window(3)", "bias",
  ...["linear", "ntk", "proportional, fraction=0.5, pairs=halves"].map((scaling) => `rope(factor=4, scaling=${scaling})`),
  ...["dynamic", "yarn", "yarn, truncate=false, beta_fast=2", "llama3", "llama3, high_freq_factor=1", "longrope", "longrope, short_factor=[1,1,1,1], long_factor=[1,2,3,4]"].map((scaling) => `rope(base=50, factor=4, original=8, scaling=${scaling})`),
  'rope(freq="pair < d / 4 ? 100 ^ (-2 * pair / d) : 0")', 'rope(freq="log(d)")',
  'bias("-a * abs(q - k) ^ b + c * sin(k) / heads", a=0.3, b=1.5)', 'bias("k < q - head ? 0 : -inf")',
  "shaw(clip=3)", "xl(base=100)", "rope + alibi + window(5)", "rope + shaw", "alibi + bias + xl",
  "rope2d", "rope2d(widths=[2,4,2], pairs=adjacent, ladder=staggered)", "mrope(base=10)", "mrope(sections=[2,1,1], order=interleaved, base=10)",
];
const stacks = ["rope(base=10) + window(4) | rope(base=10) + window(4) | rope | none"];

const numbers = (seed) => Array.from({ length: tokens * heads * width }, (_, i) => Math.sin(seed * (i + 1) ** 1.3));
const byHead = (flat) => Array.from({ length: heads }, (_, h) => Array.from({ length: tokens }, (__, t) => [...flat.slice((t * heads + h) * width, (t * heads + h + 1) * width)]));
const counting = Array.from({ length: tokens }, (_, t) => t);
const nameOf = (spec) => /^\w+/.exec(spec)[0];

/** A grid of 3 x 4, after the frame of a video where there are three axes. */
function placed(spec) {
  if (!/2d|mrope/.test(spec)) return { positions: counting };
  const frame = /mrope|\[2,4,2\]/.test(spec) ? [5] : [];
  return { grid: "3x4", positions: counting.map((t) => [...frame, Math.floor(t / 4), t % 4]) };
}

function tableCase(spec, target) {
  const dim = 7;
  const { grid, positions } = placed(spec);
  const { data } = lab.table(spec, grid ? { grid, dim } : { length: tokens, dim });
  const expected = counting.map((t) => [...data.slice(t * dim, (t + 1) * dim)]);
  return { spec, source: lab.code(spec, { target }), function: nameOf(spec), arrays: { rows: expected }, settings: { dim }, positions, expected };
}

function attentionCase(spec, target, causal, block = spec) {
  const [q, k, v] = [1, 2, 3].map(numbers);
  const { source, weights } = json("code", spec, "--target", target, "--heads", heads, "--dim", heads * width);
  const { positions } = placed(spec);
  const { output } = lab.attention({ positions, q, k, v, length: tokens, dim: heads * width, heads, causal, encoding: block });
  return { spec, source, function: "attention", arrays: { q: byHead(q), k: byHead(k), v: byHead(v), ...weights }, settings: { causal }, positions, expected: byHead(output) };
}

export function assertCodeAgrees(python: string, target: "numpy" | "torch") {
  const named = new Set([...tables, ...inAttention, "table"].map(nameOf));
  const schemes = [...poslab("code", "--help").stdout.split("Encodings")[1].split("Examples")[0].matchAll(/^ {2}([a-z]\w+)/gm)].map(([, name]) => name);
  assert.deepEqual(schemes.filter((name) => !named.has(name)), [], "schemes whose code is not run");
  const cases = [
    ...tables.map((spec) => tableCase(spec, target)),
    ...inAttention.flatMap((spec) => [false, true].map((causal) => attentionCase(spec, target, causal))),
    // Training gives attention other values than the bias starts with.
    { ...attentionCase('bias("-a * log1p(abs(q - k))")', target, true, 'bias("-a * log1p(abs(q - k))", a=3)'), settings: { causal: true, bias_a: 3 } },
    ...stacks.flatMap((spec) => spec.split("|").map((own, block) => ({ ...attentionCase(spec, target, true, own), block }))),
  ];
  const gaps = execFileSync(python, ["-B", "tests/support/run_code.py", target], { input: JSON.stringify(cases), encoding: "utf8" }).trim().split("\n");
  assert.equal(gaps.length, cases.length);
  assert.deepEqual(cases.flatMap(({ spec }, i) => (Number(gaps[i]) < 1e-5 ? [] : [`${spec}: ${gaps[i]}`])), []);
}
