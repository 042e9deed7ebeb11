// Fills a chapter's {{placeholders}}: computed numbers, given numbers, and the lines of NumPy.
import { readFileSync } from "node:fs";
import type { Report } from "../../api/types.ts";
import recorded from "../../guide/recorded.json" with { type: "json" };
import { valueAt, written } from "./numbers.ts";
import { type Scene, keysOf, scenesIn, source } from "./source.ts";

export const placeholder = /\{\{(.*?)\}\}/g;

const listing = (file: string) => `\`\`\`python\n${readFileSync(`${source}/numpy/${file}`, "utf8")}\`\`\``;

/** For scenes that need a downloaded model, which the build does not have. */
function recordedValue(name: string, path: string): number {
  const records: Record<string, { values: Record<string, number> }> = recorded;
  const value = records[name]?.values[path];
  if (value === undefined) throw new Error(`recorded.json has no ${path} for "${name}".`);
  return value;
}

export function filled(text: string, reportOf: (scene: Scene) => Report): string {
  const scenes = scenesIn(text);

  function fill(content: string): string {
    if (content.startsWith("=")) return content.slice(1);
    const [subject = "", path = "", format = ""] = content.split(" ");
    if (subject === "include") return listing(path);
    if (subject.startsWith("recorded:")) return written(recordedValue(subject.slice("recorded:".length), path), format);

    const [name = "", changes = ""] = subject.split("?");
    const scene = scenes.get(name);
    if (!scene) throw new Error(`No figure or link is named "${name}".`);
    const report = reportOf({ ...scene, ...keysOf(changes) });
    const quoted = format === "summary" && report.figures.find(({ id }) => id === path)?.summary;
    return quoted || written(valueAt(report, path), format);
  }

  return text.replace(placeholder, (whole, content: string) => {
    try {
      return fill(content);
    } catch (cause) {
      throw new Error(`${whole}: ${(cause as Error).message}`, { cause });
    }
  });
}
