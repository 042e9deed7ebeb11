// The licences of what is built into a package, as those projects ship them.
import { globSync, readFileSync, statSync } from "node:fs";

export const toolchain = `${process.env.TOOLS ?? ".toolchain"}/env`;
const imgui = process.env.IMGUI_DIR ?? ".toolchain/imgui";

export interface CondaPackage {
  name: string;
  version: string;
  license: string;
  files: string[];
  extracted_package_dir?: string;
}

export function condaPackages(): CondaPackage[] {
  return globSync(`${toolchain}/conda-meta/*.json`).map((path) => JSON.parse(readFileSync(path, "utf8")) as CondaPackage);
}

function section(title: string, paths: string[]): string {
  const texts = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, "utf8"));
  return `${"=".repeat(80)}\n${title}\n\n${texts.join("\n")}\n`;
}

/** For Dear ImGui and these packages of the toolchain. */
export function notices(names: string[]): string {
  const sections = condaPackages()
    .filter(({ name }) => names.includes(name))
    .map(({ name, version, license, extracted_package_dir: folder }) => section(`${name} ${version} (${license})`, globSync(`${folder}/info/licenses/**`)));
  return ["PosLab includes the work of these projects.\n", section("Dear ImGui (MIT)", [`${imgui}/LICENSE.txt`]), ...sections].join("\n");
}
