// Any file that can be opened can be read, and -o treats the file that it finds with care.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { json, poslab } from "../support/cli.ts";

const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => rmSync(scratch, { recursive: true }));
const shell = (line: string) => spawnSync("bash", ["-c", line, resolve("build/native/poslab")], { cwd: scratch });
const numbers = "0.5,0.25\n0.125,2\n";
const write = (name: string) => poslab("table", "binary", "--length=2", "--dim=2", "-o", `${scratch}/${name}`);

test("pipes, and names that are not UTF-8, are read", () => {
  writeFileSync(`${scratch}/config.json`, '{"model_type": "llama"}');
  const wanted = json("inspect", `${scratch}/config.json`);
  for (const line of ["$0 inspect <(cat config.json)", "cat config.json | $0 inspect /dev/stdin", String.raw`cp config.json $'\xff'; $0 inspect $'\xff'`]) {
    assert.deepEqual(JSON.parse(shell(`${line} --json`).stdout), wanted, line);
  }
  for (const path of ["<(cat config.json)", String.raw`$'\xff'`]) {
    const { stdout } = shell(`$0 show context --figures settings --json --config ${path}`);
    assert.equal(JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(stdout)).lab, "context");
  }
  assert.match(String(shell("$0 inspect <(yes)").stderr), /goes on past/);
});

test("a table's path is taken as typed", () => {
  const read = (spec: string) => poslab("table", spec, "--length=2", "--dim=2").stdout;
  for (const name of ["表（1）.csv", "c++.csv", "a&b=c #1; 100%.csv", "“Bob’s”，(2).csv", "file=x.csv"]) {
    writeFileSync(`${scratch}/${name}`, numbers);
    for (const spec of [`table("file=${scratch}/${name}")`, `table（“file=${scratch}/${name}”）`, `table("file=${encodeURIComponent(`${scratch}/${name}`)}")`]) {
      assert.equal(read(spec), numbers, spec);
    }
  }
  const { link } = json("show", "encodings", "--encoding", `table("file=${scratch}/表（1）.csv")`, "--length=2", "--dim=2", "--figures=table");
  assert.deepEqual(json("show", "--link", link).figures[0].values.flat(), [0.5, 0.25, 0.125, 2]);
});

test("-o refuses a read-only file, keeps permissions, and follows links", () => {
  const [path, table] = [`${scratch}/kept.csv`, "0,0\n0,1\n"];
  writeFileSync(path, "old", { mode: 0o444 });
  assert.match(write("kept.csv").stderr, /read-only/);
  assert.equal(readFileSync(path, "utf8"), "old");

  chmodSync(path, 0o600);
  for (const target of ["kept.csv", "new.csv"]) {
    symlinkSync(target, `${scratch}/to-${target}`);
    assert.equal(write(`to-${target}`).status, 0);
    assert.ok(lstatSync(`${scratch}/to-${target}`).isSymbolicLink());
    assert.equal(readFileSync(`${scratch}/${target}`, "utf8"), table);
  }
  assert.equal(statSync(path).mode & 0o777, 0o600);

  symlinkSync("loop.csv", `${scratch}/loop.csv`);
  assert.match(write("loop.csv").stderr, /Cannot write/);
  assert.equal(String(shell("mkfifo pipe.csv; timeout 20 cat pipe.csv & $0 table binary --length 2 --dim 2 -o pipe.csv; wait").stdout), table);
  assert.deepEqual(readdirSync(scratch).filter((name) => name.includes(".part")), []);
});

test("a checkout that asks for CRLF still gets scripts that run", () => {
  const { stdout } = shell(`git init -q repository && cd repository && cp "${resolve(".gitattributes")}" . && echo 'echo ran' > script &&
    git add . && rm script && git -c core.autocrlf=true checkout -q -- script && sh script`);
  assert.equal(String(stdout), "ran\n");
});
