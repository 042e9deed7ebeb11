// The licences of what is built into a package, as those projects ship them.
import { globSync, readFileSync, statSync } from "node:fs";
import { inter } from "./typeface.ts";

const tools = process.env.TOOLS ?? ".toolchain";
export const toolchain = `${tools}/env`;
const libraries = `${tools}/libraries`;
const imgui = process.env.IMGUI_DIR ?? ".toolchain/imgui";

export interface CondaPackage {
  name: string;
  version: string;
  license: string;
  files: string[];
  extracted_package_dir?: string;
}

export function condaPackages(prefix = toolchain): CondaPackage[] {
  return globSync(`${prefix}/conda-meta/*.json`).map((path) => JSON.parse(readFileSync(path, "utf8")) as CondaPackage);
}

function section(title: string, paths: string[]): string {
  const texts = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, "utf8"));
  return `${"=".repeat(80)}\n${title}\n\n${texts.join("\n")}\n`;
}

/** For the libraries that every package holds, and these packages of the toolchain. */
export function notices(names: string[]): string {
  const packages = [...condaPackages(`${libraries}/simdutf`), ...condaPackages().filter(({ name }) => names.includes(name))];
  return [
    "PosLab includes the work of these projects.\n",
    section("Dear ImGui (MIT)", [`${imgui}/LICENSE.txt`]),
    section("Inter (SIL Open Font License 1.1)", [`${inter}/LICENSE`]),
    section("utf8proc (MIT, and the Unicode data licence)", [`${libraries}/utf8proc/LICENSE.md`]),
    section("stb_image and stb_image_write (MIT or public domain)", [`${libraries}/stb/LICENSE`]),
    ...packages.map(({ name, version, license, extracted_package_dir: folder }) => section(`${name} ${version} (${license})`, globSync(`${folder}/info/licenses/**`))),
  ].join("\n");
}

export const webNotices = () => notices(["emscripten", "libhwy", "nlohmann_json"]);
