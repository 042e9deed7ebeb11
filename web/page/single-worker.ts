import wasmBinary from "bytes:poslab-jobs.wasm";
import { serveJobs } from "./job-loop.ts";

serveJobs(wasmBinary);
