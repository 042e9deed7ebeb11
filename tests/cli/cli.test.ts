import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { checkpoint, save } from "../support/checkpoints.ts";
import { json, poslab } from "../support/cli.ts";

const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => rmSync(scratch, { recursive: true }));

test("table gives the same floats as CSV, JSON and .npy", () => {
  const words = ["table", "sinusoidal", "--length", "3", "--dim=4", "--start", "1"];
  const csv = Float32Array.from(poslab(...words).stdout.trim().split(/[,\n]/), Number);
  assert.deepEqual([...csv.subarray(0, 4)], [Math.sin(1), Math.cos(1), Math.sin(0.01), Math.cos(0.01)].map(Math.fround));
  assert.deepEqual(Float32Array.from(json(...words).data), csv);
  poslab(...words, "-o", `${scratch}/t.npy`);
  const npy = readFileSync(`${scratch}/t.npy`);
  assert.match(npy.toString("latin1"), /^\x93NUMPY[^]{4}\{'descr': '<f4', 'fortran_order': False, 'shape': \(3, 4\)/);
  assert.deepEqual(new Float32Array(Uint8Array.from(npy.subarray(10 + npy.readUInt16LE(8))).buffer), csv);
});

test("a large table in SVG is a valid PNG of its cells", () => {
  poslab("table", "binary", "--length", "200", "--dim", "8", "-o", `${scratch}/t.svg`);
  const picture = PNG.sync.read(Buffer.from(/base64,([^"]+)/.exec(readFileSync(`${scratch}/t.svg`, "utf8"))[1], "base64"));
  // A cell is four pixels wide, so that a viewer which blurs does not mix neighbouring columns.
  assert.deepEqual([picture.width, picture.height], [8 * 4, 200]);
  const bits = Array.from({ length: picture.width }, (_, x) => Number(picture.data[4 * (picture.width * 5 + x) + 2] < 128));
  assert.equal(bits.join(""), "00000101".replaceAll(/./g, "$&$&$&$&"));
});

test("attend measures equivariance", () => {
  const blind = json("attend", "猫捉老鼠", "--encoding", "none", "--permute", "2,3,1,0");
  assert.deepEqual(blind.tokens, ["猫", "捉", "老", "鼠"]);
  assert.ok(blind.equivariance_error < 1e-5);
  assert.ok(Math.abs(blind.weights[0][0].reduce((a, b) => a + b) - 1) < 1e-6);
  const causal = json("attend", "--causal", "dog bites man");
  assert.deepEqual(causal.weights[1][0], [1, 0, 0]);
  assert.ok(causal.equivariance_error > 0.01);
});

test("8,192 tokens fit in far less memory than one attention map", () => {
  const command = `ulimit -v 150000; build/native/poslab attend "$0" --encoding alibi --json`;
  const result = JSON.parse(execFileSync("bash", ["-c", command, "a b ".repeat(4096)], { encoding: "utf8", maxBuffer: 1 << 26 }));
  assert.equal(result.output.length, 8192);
});

test("flags and links name the same scene", () => {
  const report = json("show", "order", "--encoding", "rope", "--text", "a & b");
  assert.deepEqual(json("show", "--link", `https://example.org/#${report.link}`), report);
});

test("bad input gets one line, status 2 and no file", () => {
  mkdirSync(`${scratch}/empty/folder.csv`, { recursive: true });
  const output = ["-o", `${scratch}/empty/out.json`];
  const cases = [
    [["table", "sinusiodal", ...output], /Did you mean “sinusoidal”/],
    [["table", "sinusoidal(base=nan)"], /base must be/],
    [["table", "learned", "--length", "600", ...output], /Position 599/],
    [["table", "integer", "--length", "131073", "--dim", "512"], /limit of 67,108,864/],
    [["table", "integer", "--start", "2147483649"], /to 2147483648/],
    [["table", "rope"], /no table/],
    [["table", "none", "--length"], /needs a value/],
    [["table", "none", "-o", `${scratch}/empty/out.xlsx`], /\.csv, \.npy/],
    [["table", "none", "-o", `${scratch}/empty/folder.csv`], /Cannot write/],
    [["attend", ""], /empty/],
    [["attend", "", "--lang", "zh"], /句子是空的/],
    [["attend", "a", "b"], /quotes/],
    [["attend", "a b c", "--permute", "0,1,1"], /1 twice/],
    [["attend", "a ".repeat(8193)], /limit of 8,192/],
    [["show", "--link", "#v=1&lab=order&text=%E"], /damaged/],
    [["tabel"], /Did you mean “table”/],
  ];
  for (const [words, cause] of cases) {
    const { status, stdout, stderr } = poslab(...words);
    assert.deepEqual([status, stdout, stderr.trim().split("\n").length], [2, "", 1], stderr);
    assert.match(stderr, cause);
  }
  assert.deepEqual(readdirSync(`${scratch}/empty`), ["folder.csv"]);
});

test("every example in the help runs, in both languages", () => {
  const env = { PATH: resolve("build/native") };
  save(`${scratch}/my-model`, checkpoint("llama"));
  save(scratch, { "config.json": checkpoint("llama")["config.json"] });
  const fixtures = { "probe.npz": "arrays/stored.npz", "q.npy": "cases/02-head-axis-bhsd-before.npy", "q_rot.npy": "cases/02-head-axis-bhsd-after.npy" };
  for (const [name, path] of Object.entries(fixtures)) copyFileSync(`tests/fixtures/${path}`, `${scratch}/${name}`);
  poslab("table", "-o", `${scratch}/pe.npy`);
  for (const lang of ["en", "zh"]) {
    const examples = poslab("--help", "--lang", lang).stdout.match(/^ {2}poslab .*/gm);
    assert.ok(examples.length >= 5);
    for (const example of examples) {
      execSync(example, { cwd: scratch, env });
      assert.match(poslab(example.trim().split(" ")[1], "--help", "--lang", lang).stdout, /--json/);
    }
  }
  assert.match(poslab("show", "order", "--help").stdout, /--permute/);
});

test("the command needs no GL or display library", () => {
  assert.doesNotMatch(execFileSync("ldd", ["build/native/poslab"], { encoding: "utf8" }), /libGL|glfw|libX11/);
});

test("check gives the table of verdicts at width 512", () => {
  const failing = {
    integer: "bounded varied keeps_meaning",
    normalized: "stable relative varied",
    binary: "relative shiftable smooth varied",
    "sinusoidal(base=1)": "decays varied",
    sinusoidal: "",
    formula: "",
  };
  for (const [spec, expected] of Object.entries(failing)) {
    const { properties } = json("check", spec, "--length", "100", "--dim", "512");
    assert.equal(Object.keys(properties).filter((name) => !properties[name].holds).join(" "), expected, spec);
  }
  const { unique, varied } = json("check", "alibi").properties;
  assert.deepEqual([unique.witness.first_offset, unique.witness.second_offset, varied.holds], [-1, 1, null]);
});

test("in a figure's CSV, the user's text is never a formula", () => {
  poslab("show", "order", "--text", '=1+1 a,"b" -2 猫', "--split", "spaces", "--figures", "weights", "-o", `${scratch}/weights.csv`);
  const [header, first] = readFileSync(`${scratch}/weights.csv`, "utf8").split("\n");
  assert.equal(header, `\ufeff"query","'=1+1","a,""b""","-2","猫"`);
  assert.match(first, /^"'=1\+1"(,0\.\d+){4}$/);
});

test("a result says that a scaling was not trained with", () => {
  const words = ["train", "--encoding", "rope(scaling=longrope, long_factor=[1,2])", "--dim", "4", "--heads", "1", "--steps", "1", "--test-lengths", "9"];
  assert.equal(json(...words).trained_with, "rope");
  assert.match(poslab(...words).stdout, /trained unscaled/);
});

test("each scheme that --help writes without choices or blanks is accepted as it stands", () => {
  const listed = poslab("--help").stdout.split("Encodings")[1].split("Examples")[0].match(/^ {2}[a-z].*/gm).map((line) => line.trim());
  const whole = listed.filter((spec) => !/[|]|=[,)]|\(\)/.test(spec));
  assert.ok(whole.some((spec) => spec.startsWith("bias(")));
  for (const spec of whole) assert.equal(poslab("code", spec).stderr, "", spec);
});

test("a lab that cannot take a spec says why", () => {
  assert.match(poslab("show", "context", "--encoding", 'rope(freq="1/(pair+1)")').stderr, /cannot take freq/);
  assert.match(poslab("show", "diagnose", "--file", "tests/fixtures/cases/35-grid-correct.npy", "--expected", 'table("file=a.npy")').stderr, /This lab cannot/);
});
