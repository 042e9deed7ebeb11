// make bench: medians on this machine, on one thread.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
// Each in a process of its own, so that none inherits another's heap.
for (const part of ["inference", "generation", "training", "diagnosis", "growth", "python", "page", "scenes"]) execFileSync(process.execPath, [`tests/bench/${part}.ts`], { stdio: "inherit" });
