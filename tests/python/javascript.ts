// What the Python tests need from JavaScript.
//   checkpoints FOLDER   saves the tiny checkpoints there
//   call                 makes the calls that come on standard input, and prints their results
import { readFileSync } from "node:fs";
import { load } from "../../build/lib/poslab.js";
import { checkpoint, recorded, save } from "../support/checkpoints.ts";

const [task, folder] = process.argv.slice(2);

if (task === "checkpoints") {
  for (const name of Object.keys(recorded.models)) save(`${folder}/${name}`, checkpoint(name, { dtype: name === "qwen3" ? "BF16" : "F32" }));
} else {
  const lab = await load();
  const calls = JSON.parse(readFileSync(0, "utf8"), (_, value) => (value?.path ? readFileSync(value.path) : value));
  const results = calls.map(([name, ...given]) => {
    try {
      return lab[name](...given);
    } catch (error) {
      return { error: error.message };
    }
  });
  const functions = Object.keys(lab);
  console.log(JSON.stringify({ functions, results }, (_, value) => (value instanceof Float32Array ? [...value] : value)));
}
