#!/usr/bin/env node
// poslab-playground [PORT]: serves the site on this machine. It runs from build/lib.
import { fileURLToPath } from "node:url";
import { serve } from "./server.ts";

const port = Number(process.argv[2] ?? 8000);
if (Number.isInteger(port) && port >= 0 && port < 65536) {
  // The header lets a tutorial that is being written on another port load the element.
  const { url } = await serve(fileURLToPath(new URL("../site", import.meta.url)), port, { "access-control-allow-origin": "*" });
  console.log(`PosLab is at ${url} (Ctrl+C stops it)`);
} else {
  console.error("Usage: poslab-playground [PORT]");
  process.exitCode = 2;
}
