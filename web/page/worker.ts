import { loadCore } from "../api/core.ts";
import { serveJobs } from "./job-loop.ts";

serveJobs(loadCore());
