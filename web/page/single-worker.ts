import wasmBinary from "bytes:poslab-core.wasm";
import { loadCore } from "../api/core.ts";
import { serveJobs } from "./job-loop.ts";

serveJobs(loadCore(wasmBinary));
