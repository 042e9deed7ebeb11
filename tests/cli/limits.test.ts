// Every limit, just under and just over, under a cap on memory and time. A refusal must come before any
// large allocation, so its caps are tight.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir, totalmem } from "node:os";
import { after, test } from "node:test";
import { load } from "poslab";
import { checkpoint, recorded, safetensors, save } from "../support/checkpoints.ts";

const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => rmSync(scratch, { recursive: true }));

const capped = (megabytes, seconds, words) =>
  spawnSync("sh", ["-c", `ulimit -v ${megabytes * 1024}; ulimit -t ${seconds}; exec build/native/poslab "$@"`, "sh", ...words], { encoding: "utf8", maxBuffer: 1 << 28 });

/** `command` takes how far past the limit to go. */
function limit(name, command, stated, megabytes = 100) {
  test(`the limit on ${name}`, () => {
    const under = capped(megabytes, 30, command(0));
    assert.deepEqual([under.status, under.stderr], [0, ""]);
    const over = capped(60, 2, command(1));
    assert.equal(over.status, 2);
    assert.match(over.stderr, stated);
  });
}

const formula = (text) => ["table", `formula("${text}")`, "--length=2", "--dim=2"];
function config(text) {
  writeFileSync(`${scratch}/config.json`, text);
  return ["inspect", `${scratch}/config.json`];
}
const link = "v=1&lab=order&lang=en&";

limit("a table's cells", (over) => ["table", "sinusoidal", `--length=${131072 + over}`, "--dim=512", "-o", `${scratch}/table.npy`], /67,108,864/, 600);
limit("a table's start", (over) => ["table", "sinusoidal", "--length=2", `--start=${2 ** 31 + over}`], /2147483648/);
limit("attention's tokens", (over) => ["attend", "a ".repeat(8192 + over), "--encoding=alibi", "--json"], /8,192/);
limit("tokens on screen", (over) => ["show", "attention", `--text=${"a ".repeat(512 + over)}`], /512/, 200);
limit("a formula's length", (over) => formula(`${"i+".repeat(999)}1${"1".repeat(1 + over)}`), /2,000/);
limit("a formula's depth", (over) => formula(`${"(".repeat(64 + over)}i${")".repeat(64 + over)}`), /64/);
limit("a link", (over) => ["show", "--link", link.padEnd(65536 + over, "&")], /65,536/);
limit("a config's size", (over) => config('{"model_type": "gpt2"}'.padEnd(4 * 2 ** 20 + over)), /4,194,304/);
limit("a config's depth", (over) => config(`{"a": ${"[".repeat(63 + over)}${"]".repeat(63 + over)}}`), /64/);
limit("the context lab's length", (over) => ["show", "context", `--length=${2 ** 24 + over}`], /16777216/);

function file(name, contents) {
  writeFileSync(`${scratch}/${name}`, contents);
  return `${scratch}/${name}`;
}
/** Of zeros, and sparse. */
function npy(rows, cols, type = "|u1") {
  const path = file("zeros.npy", Buffer.from(`\x93NUMPY\x01\x00\x76\x00${`{'descr': '${type}', 'fortran_order': False, 'shape': (${rows}, ${cols}), }`.padEnd(117)}\n`, "latin1"));
  truncateSync(path, 128 + rows * cols);
  return path;
}
const llama = save(`${scratch}/llama`, checkpoint("llama"));
function withTokenizer(bytes) {
  const padded = Buffer.alloc(bytes, " ");
  padded.write(checkpoint("llama")["tokenizer.json"]);
  return save(`${scratch}/padded`, { ...checkpoint("llama"), "tokenizer.json": padded });
}
/** A value is counted by the comma or the bracket before it. */
function withValues(count) {
  const own = String(checkpoint("llama")["tokenizer.json"]);
  const padding = "0,".repeat(count - own.match(/[,[]/g).length - 2);
  return save(`${scratch}/padded`, { ...checkpoint("llama"), "tokenizer.json": own.replace("{", `{"padding_values":[${padding}0],`) });
}
const ids = (count) => `--ids=${Array(count).fill(5)}`;
const tour = "PosLab tour 1\nscene: lab=shift\ncaption: One\n#";

limit("a table in a lab", (over) => ["show", "encodings", `--length=${8192 + over}`, "--dim=512", "--figures=table"], /4,194,304/, 300);
limit("weights in a lab", (over) => ["show", "attention", `--text=${"a ".repeat(512)}`, `--heads=${16 + over}`, `--dim=${2 * (16 + over)}`, "--figures=finding"], /4,194,304/, 300);
limit("a formula's steps in a lab", (over) => ["show", "encodings", `--encoding=formula("${"pos+".repeat(8)}pos")`, `--length=${4096 + over}`, "--dim=512", "--figures=table"], /16,777,216/, 300);
limit("a table from a file", (over) => ["table", `table("file=${npy(8192 + over, 512)}")`, "--length=2", "--dim=512"], /4,194,304/, 300);
limit("numbers to diagnose", (over) => ["diagnose", npy(131072 + over, 512)], /67,108,864/, 1500);
limit("a tokenizer's file", (over) => ["run", withTokenizer(2 ** 25 + over), "a", "--tokenize"], /33,554,432/, 300);
limit("a JSON file's values", (over) => ["run", withValues(5e6 + over), "a", "--tokenize"], /5,000,000/, 1600);
limit("a tour's file", (over) => ["show", "--tour", file("a.tour", tour.padEnd(2 ** 18 + over, "#"))], /262,144/);
limit("a letter's marks", (over) => ["attend", `é${"\u0301".repeat(511 + over)}`], /marks/);
limit("seeds", (over) => ["train", "order", "--steps=10", "--test-lengths=2", `--seeds=${100 + over}`], /100/);
limit("seeds in a race", (over) => ["show", "train", "--steps=10", "--compare=", `--seeds=${5 + over}`, "--figures=finding"], /5/, 200);
limit("a model's shift", (over) => ["run", llama, ids(2), "--positions=shift", `--by=${2 ** 24 + over}`], /16777216/);
limit("a model's input", (over) => ["run", llama, ids(8192 + over)], /8,192/);
limit("a model's input with its heads ranked", (over) => ["run", llama, ids(512 + over), "--rank"], /512/);
// The last token is written, but never read.
limit("a decoder's text", (over) => ["run", llama, ids(32768), `--generate=${1 + over}`], /32,768/, 200);
limit("a text's file", (over) => ["eval", llama, "--length=8", "--file", file("a.txt", "a b ".repeat(2 ** 21) + "a".repeat(over))], /8,388,608/, 600);

test("the limit on weights in WebAssembly, and one tensor from a file of any size", async () => {
  // Sparse files: the embeddings come last, and are all zeros.
  const { config: settings, shapes } = recorded.models.gpt2;
  const { "transformer.wte.weight": [, dim], ...others } = shapes;
  const rest = Object.values(others).reduce((sum, shape) => sum + shape.reduce((a, b) => a * b), 0);
  function model(vocab_size) {
    const weights = safetensors(others, "F32", (header) => (header["wte.weight"] = { dtype: "F32", shape: [vocab_size, dim], data_offsets: [4 * rest, 4 * (rest + vocab_size * dim)] }));
    const folder = save(`${scratch}/${vocab_size}`, { ...checkpoint("gpt2"), "config.json": JSON.stringify({ ...settings, vocab_size }), "model.safetensors": weights });
    truncateSync(`${folder}/model.safetensors`, statSync(`${folder}/model.safetensors`).size + 4 * vocab_size * dim);
    return folder;
  }
  const lab = await load();
  const most = Math.floor((1.5e9 / 4 - rest) / dim);
  assert.ok(lab.tokenize(model(most), "the").ids.length > 0);
  assert.throws(() => lab.run(model(most + 1), [1]), /limit here is 1.5 GB/);
  assert.equal(capped(100, 5, ["show", "models", "--view=table", "--folder", model(2 ** 27)]).status, 0);
});

test("the native limit on weights, which is checked before any is read", () => {
  const { config: settings, shapes } = recorded.models.gpt2;
  const layers = 100;
  const numbersIn = (names) => Object.entries(shapes).reduce((sum, [name, shape]) => sum + (names.test(name) ? shape.reduce((a, b) => a * b) : 0), 0);
  const fixed = numbersIn(/\.(w[tp]e|ln_f)\./) + layers * numbersIn(/h\.0\.(ln|attn|mlp\.c_proj\.bias)/);
  const widest = Math.floor(((0.8 * totalmem()) / 4 - fixed) / (layers * (2 * settings.n_embd + 1)));
  const refusal = (n_inner) =>
    capped(100, 5, ["run", save(`${scratch}/wide`, { ...checkpoint("gpt2"), "config.json": JSON.stringify({ ...settings, n_layer: layers, n_inner }) }), "--ids=1"]).stderr;
  assert.match(refusal(widest + 1), /limit here is/);
  // Just under it, the next check finds that the file is a small one.
  assert.match(refusal(widest), /mlp\.c_fc/);
});
