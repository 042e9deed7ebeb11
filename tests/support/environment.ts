// A new Python environment outside the checkout, which pip fills from its registry.
import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";

export const wheel = resolve(globSync("build/dist/poslab-*-py3-none-any.whl")[0]);

/** BASE_PYTHON=... names another Python than the toolchain's. */
export function environment(...requirements: string[]) {
  const folder = mkdtempSync(`${tmpdir()}/poslab-`);
  const run = (program: string, ...words: string[]) => execFileSync(`${folder}/env/bin/${program}`, words, { cwd: folder, encoding: "utf8" });
  execFileSync(process.env.BASE_PYTHON ?? `${process.env.TOOLS ?? ".toolchain"}/extra/bin/python`, ["-m", "venv", `${folder}/env`]);
  run("pip", "install", "--quiet", ...requirements);
  return { folder, run, [Symbol.dispose]: () => rmSync(folder, { recursive: true }) };
}
