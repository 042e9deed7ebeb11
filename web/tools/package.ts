// Makes the packages in build/dist from a finished build, all but the wheel.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { inlinedGuide } from "./guide/inlined.ts";
import { condaPackages, notices, toolchain } from "./notices.ts";
import { wholePage } from "./whole-page.ts";

const dist = "build/dist";
const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
const read = (path: string) => readFileSync(path, "utf8");
const run = (program: string, ...words: string[]) => execFileSync(program, words, { encoding: "utf8" });

function archive(name: string, fill: (folder: string) => void): void {
  mkdirSync(`${dist}/${name}`);
  fill(`${dist}/${name}`);
  cpSync("LICENSE", `${dist}/${name}/LICENSE`);
  run("tar", "-czf", `${dist}/${name}.tar.gz`, "-C", dist, name);
  rmSync(`${dist}/${name}`, { recursive: true });
}

async function singleFile(): Promise<string> {
  const licences = ["LICENSE", "build/site/THIRD-PARTY.txt", "build/site/guide/math-licence.txt"].map(read).join("\n").replaceAll("--", "- -");
  const page = await wholePage("web/page/single.ts", "location.href", inlinedGuide("build/site"));
  return `${page}<!--\n${licences}-->\n`;
}

// GL and X11 come from the user's system, since they must match its drivers. The rest travels along.
function fillDesktop(folder: string): void {
  const prefix = realpathSync(toolchain);
  const linked = [...run("ldd", "build/native/poslab-desktop").matchAll(/=> (\S+)/g)].map(([, path = ""]) => path);
  const libraries = linked.filter((path) => realpathSync(path).startsWith(prefix) && !/lib(GL|X|xcb)/.test(basename(path)));
  for (const library of libraries) cpSync(realpathSync(library), `${folder}/lib/${basename(library)}`);
  for (const program of ["poslab", "poslab-desktop"]) {
    cpSync(`build/native/${program}`, `${folder}/${program}`);
    run(`${toolchain}/../extra/bin/patchelf`, "--set-rpath", "$ORIGIN/lib", `${folder}/${program}`);
  }
  cpSync("build/native/fonts", `${folder}/fonts`, { recursive: true });
  const owners = condaPackages().filter(({ files }) => libraries.some((library) => files.includes(`lib/${basename(library)}`)));
  const builtIn = ["libhwy", "nlohmann_json", "libstdcxx", "libgcc", "font-ttf-noto-cjk", "font-ttf-noto-emoji"];
  writeFileSync(`${folder}/THIRD-PARTY.txt`, notices([...builtIn, ...owners.map(({ name }) => name)]));
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
archive(`poslab-site-${version}`, (folder) => cpSync("build/site", folder, { recursive: true }));
archive(`poslab-desktop-${version}-${process.platform}-${process.arch}`, fillDesktop);
writeFileSync(`${dist}/poslab-${version}.html`, await singleFile());
run("npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", dist);
