// The core's reports and pictures. Some scenes train models, so each is computed once and kept on disk.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { PosLab, Report } from "../../api/types.ts";
import type { Scene } from "./source.ts";

export interface Core {
  report(scene: Scene): Report;
  svg(scene: Scene): string;
}

export async function cachedCore(site: string): Promise<Core> {
  const api: { load(): Promise<PosLab> } = await import(pathToFileURL(resolve(site, "poslab.js")).href);
  const lab = await api.load();
  const version = createHash("sha256").update(readFileSync(`${site}/poslab-core.wasm`));
  // Beside the site, which every build empties.
  const folder = resolve(site, "../guide-cache");
  mkdirSync(folder, { recursive: true });

  function cached(scene: Scene, extension: string, compute: () => string): string {
    const keys = Object.entries(scene).filter(([key]) => key !== "controls");
    const path = `${folder}/${version.copy().update(JSON.stringify(keys.sort())).digest("hex")}.${extension}`;
    if (!existsSync(path)) writeFileSync(path, compute());
    return readFileSync(path, "utf8");
  }
  return {
    report: (scene) => JSON.parse(cached(scene, "json", () => JSON.stringify(lab.show(scene)))) as Report,
    svg: (scene) => cached(scene, "svg", () => lab.svg(scene)),
  };
}
