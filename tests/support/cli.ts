import { spawnSync } from "node:child_process";

export function poslab(...words) {
  const { status, stdout, stderr } = spawnSync("build/native/poslab", words, { encoding: "utf8", maxBuffer: 1 << 28 });
  return { status, stdout, stderr };
}

export const json = (...words) => JSON.parse(poslab(...words, "--json").stdout);
