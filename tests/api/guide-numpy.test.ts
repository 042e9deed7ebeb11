// The lines of NumPy that the guide shows give the core's numbers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { load } from "poslab";

const lab = await load();
const python = `${process.env.TOOLS ?? ".toolchain"}/extra/bin/python`;

/** Each case is a listing's name, its arguments, and what the core makes of them. */
function assertAgree(...cases) {
  const options = { input: JSON.stringify(cases), encoding: "utf8", env: { ...process.env, PYTHONPATH: "web/guide/numpy" } };
  const gaps = execFileSync(python, ["-B", "tests/api/guide_numpy.py"], options).trim().split("\n").map(Number);
  assert.equal(gaps.length, cases.length);
  for (const gap of gaps) assert.ok(gap < 1e-5, `NumPy is ${gap} off`);
}

const rowsOf = (data, width) => Array.from({ length: data.length / width }, (_, row) => [...data.slice(row * width, (row + 1) * width)]);
const mapOf = (id, scene) => lab.show({ ...scene, figures: id.split(".")[0] }).figures.find((figure) => figure.id === id).values;

test("the sinusoid, also with an odd width and another base", () => {
  const shapes = [[100, 128], [7, 5], [3000, 8, 100]];
  assertAgree(...shapes.map(([length, dim, ...base]) => {
    const { data } = lab.table(base.length > 0 ? `sinusoidal(base=${base})` : "sinusoidal", { length, dim });
    return ["sinusoid", [length, dim, ...base], rowsOf(data, dim)];
  }));
});

test("attention, also with scores that would overflow", () => {
  const scene = { lab: "attention", heads: 1, dim: 8 };
  const [q, k, v] = ["q", "k", "v"].map((name) => mapOf(`qkv.${name}`, scene));
  const large = q.map((row) => row.map((value) => 1024 * value));
  const { output } = lab.attention({ q: large.flat(), k: k.flat(), v: v.flat(), length: q.length, dim: scene.dim });
  assertAgree(["attention", [q, k, v], mapOf("output", scene)], ["attention", [large, k, v], rowsOf(output, scene.dim)]);
});

test("the RNN step, over a whole sentence", () => {
  const long = Array.from({ length: 64 }, (_, i) => `w${i}`).join(" ");
  const sentence = "the cat sat on the hat";
  const states = (text) => mapOf("unrolled.rnn", { lab: "recurrent", text });
  // A word has the same vector in every lab.
  const inputs = (text) => mapOf("input.embeddings", { lab: "attention", text, dim: states(text)[0].length });
  assertAgree(["rnn", [inputs(long), states(long), inputs(sentence)], states(sentence)]);
});
