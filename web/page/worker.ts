import { serveJobs } from "./job-loop.ts";

serveJobs();
