// make test-install: the Python package in new environments.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkpoint, save } from "../support/checkpoints.ts";
import { json } from "../support/cli.ts";
import { environment, wheel } from "../support/environment.ts";

const program = `
import json, poslab
table = poslab.table("sinusoidal(base=500)", length=100, dim=512)
trained = poslab.train("order", encoding="rope", test_lengths=[8])
ran = poslab.run("tiny", "dog bites", generate=5)
print(json.dumps([table.shape, poslab.diagnose(table)["spec"], trained["accuracy"]["8"] > 0.9, ran["generated"]]))`;

for (const [name, source] of [["the wheel", wheel], ["a git URL", `git+${pathToFileURL(".")}`]]) {
  test(`from ${name}, it computes a table, diagnoses, trains, and runs a checkpoint`, () => {
    using python = environment(source);
    const { generated } = json("run", save(`${python.folder}/tiny`, checkpoint("llama")), "dog bites", "--generate", "5");
    assert.deepEqual(JSON.parse(python.run("python", "-c", program)), [[100, 512], "sinusoidal(base=500)", true, generated]);
    assert.equal(python.run("poslab", "table", "binary", "--length", "2", "--dim", "2"), "0,0\n0,1\n");
    assert.deepEqual(python.run("pip", "freeze").match(/^\w+/gm), ["numpy", "poslab", "wasmtime"]);
  });
}
