// Records tests/fixtures/variants.json: node tests/models/record-variants.ts PYTHON
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { models, texts, tokenizers } from "../support/checkpoint-variants.ts";
import { recorded, save } from "../support/checkpoints.ts";

const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
for (const [kind, all] of Object.entries({ models, tokenizers })) {
  for (const [name, files] of Object.entries(all)) save(`${scratch}/${kind}/${name}`, files);
}
const input = JSON.stringify({ ids: recorded.ids, texts });
writeFileSync("tests/fixtures/variants.json", execFileSync(process.argv[2], ["-B", "tests/models/read_variants.py", scratch], { input }));
rmSync(scratch, { recursive: true });
