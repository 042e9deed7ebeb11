// The messages that the page needs before it has a worker. Its first worker brings all the others.
import { globSync, readFileSync } from "node:fs";

/** The page puts these together, but only from what a job has found. */
const afterJobs = "mistake.";

function literalsIn(paths: string[]): Set<string> {
  return new Set(paths.flatMap((path) => [...readFileSync(path, "utf8").matchAll(/"([\w.]+)"/g)].map(([, literal = ""]) => literal)));
}

/** As cmake/messages.ts writes them. A message is left out only if all that names it is code that the page did not link. */
export function firstMessages(lang: string): string {
  const lines = readFileSync(`build/wasm/texts/${lang}.all.txt`, "utf8").split("\n");
  const [ids, messages] = [lines.slice(0, lines.length / 2), lines.slice(lines.length / 2)];
  const page = readFileSync("build/wasm/poslab-page.wasm", "latin1");
  const literals = literalsIn(globSync("src/**/*.{h,cpp}"));
  // Some ids are put together, from a prefix such as "param." or a suffix such as ".caption".
  const parts = [...literals].filter((literal) => /\w[._]$|^\.\w/.test(literal));
  const linked = new Set(parts.filter((part) => new RegExp(`${part.replaceAll(".", "\\.")}(?![\\w.])`).test(page)));
  function isNeeded(id: string): boolean {
    const ownParts = parts.filter((part) => (part.startsWith(".") ? id.endsWith(part) : id.startsWith(part)));
    const isNamed = literals.has(id) || ownParts.length > 0;
    return page.includes(id) || (!id.startsWith(afterJobs) && (!isNamed || ownParts.some((part) => linked.has(part))));
  }
  const kept = ids.flatMap((id, index) => (isNeeded(id) ? [index] : []));
  return [ids, messages].flatMap((column) => kept.map((index) => column[index])).join("\n");
}
