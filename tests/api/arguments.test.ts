// Callers without types. Each argument and option that web/api/types.ts declares gets values of every other kind.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { test } from "node:test";
import { load } from "poslab";
import ts from "typescript";
import { checkpoint } from "../support/checkpoints.ts";

const lab = await load();
const config = { model_type: "llama", head_dim: 8, max_position_embeddings: 64, rope_theta: 500 };
const folder = checkpoint("gpt2");
const scene = { lab: "encodings", length: 4, dim: 4, figures: "finding" };
const good = {
  table: ["binary", { length: 2, dim: 2 }],
  attention: [{ q: [1, 2], k: [1, 2], v: [1, 2], length: 1, dim: 2 }],
  attend: ["a b", {}],
  check: ["binary", { length: 4, dim: 4 }],
  code: ["rope", {}],
  train: [{ task: "order", steps: 1 }],
  inspect: [config, {}],
  diagnose: [[1, 0.1, 0.01, 0.001], {}],
  run: [folder, [1], {}],
  eval: [folder, [1, 2], {}],
  tokenize: [folder, "a", {}],
  show: [scene],
  svg: [scene],
};

const circle: Record<string, unknown> = {};
circle.self = circle;
const neverRight = [null, Symbol("s"), () => 1, new Map(), Promise.resolve(), new Blob(["1"]), circle, [null], [Symbol("s")], [circle]];

/** [function, index of the argument, key of the option or undefined, whether it may be left out] */
function* places(): Generator<[string, number, string | undefined, boolean]> {
  const path = "web/api/types.ts";
  const program = ts.createProgram([path], { noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const api = program.getSourceFile(path).statements.find((node) => node.name?.text === "PosLab");
  for (const { name, parameters } of api.members) {
    for (const [index, parameter] of parameters.entries()) {
      yield [name.text, index, undefined, Boolean(parameter.questionToken)];
      if (index < parameters.length - 1) continue;
      const type = checker.getTypeFromTypeNode(parameter.type);
      const keys = (type.isUnion() ? type.types : [type]).flatMap((part) => part.getProperties()).map((key) => key.name);
      for (const key of new Set(keys)) yield [name.text, index, key, true];
    }
  }
}

test("every bad argument throws our own Error, and the module stays usable", () => {
  let count = 0;
  for (const [name, index, key, optional] of places()) {
    const isCallback = /^on[A-Z]/.test(key ?? "");
    const unfit = isCallback ? [...neverRight.filter((value) => typeof value !== "function"), "text", 7] : neverRight;
    const wrong = [...unfit.filter((value) => key || !optional || value !== null), ...(optional ? [] : [undefined]), ...(key ? [] : [7, true, 7n])];
    for (const [which, value] of wrong.entries()) {
      const given = good[name].with(index, key ? { ...good[name][index], [key]: value } : value);
      const isOurs = (error) => error.constructor === Error && /\.$/.test(error.message) && !/\[object|internal|bug/i.test(error.message);
      assert.throws(() => lab[name](...given), isOurs, `${name}, argument ${index}, ${key}, value ${which}`);
      count++;
    }
  }
  assert.ok(count > 900);
  for (const name of Object.keys(lab)) lab[name](...good[name]);
});

test("the message names the argument, in the caller's language", () => {
  assert.throws(() => lab.attend(null), { message: "text must be a string, but it is null." });
  assert.throws(() => lab.run(undefined, "hi", { lang: "zh" }), /^Error: folder 应当是/);
});

test("NaN reaches the diagnosis as NaN", () => {
  for (const numbers of [[1, NaN], Float32Array.of(1, -Infinity), { rows: 1, cols: 2, data: Float32Array.of(1, NaN) }]) {
    assert.equal(lab.diagnose(numbers).mistake, "not_finite");
  }
});

test("a scene takes a config as an object, text, bytes or a path, and a link reaches no file", (t) => {
  const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
  t.after(() => rmSync(scratch, { recursive: true }));
  const path = `${scratch}/config.json`;
  writeFileSync(path, JSON.stringify(config));
  const settings = (more) => lab.show({ lab: "context", figures: "settings", ...more }).figures[0].rows;
  assert.match(String(settings({ config })), /500/);
  for (const form of [JSON.stringify(config), Buffer.from(JSON.stringify(config)), path, scratch]) assert.deepEqual(settings({ config: form }), settings({ config }));
  assert.match(String(settings({ config: { ...config, rope_theta: 700 } })), /700/);
  assert.throws(() => lab.show({ link: `lab=context&config=${path}` }), /no file/);
  const climbing = `${scratch}/../${basename(scratch)}/config.json`;
  assert.throws(() => lab.show({ link: `lab=context&second=${climbing}`, config: scratch }), /no file/);
});
