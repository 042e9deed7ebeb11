// Downloads the messages of a language, or a tour, when a scene first needs them. See src/base/shipped.h.
import { MissingFile } from "./failure.ts";
import type { Playground } from "./module.ts";

export type Load = (name: string) => Promise<Uint8Array>;

/** A file of the site. */
export async function download(path: string): Promise<Uint8Array> {
  const response = await fetch(new URL(path, import.meta.url)).catch(() => undefined);
  // Some hosts answer with their front page for a file that they lack.
  const found = response?.ok && !response.headers.get("content-type")?.startsWith("text/html");
  const bytes = found && (await response.arrayBuffer().catch(() => undefined));
  if (!bytes) throw new MissingFile(path);
  return new Uint8Array(bytes);
}

/** That of a link, or else of the browser. */
export function languageOf(link: string): "en" | "zh" {
  const named = new URLSearchParams(link.replace(/^#/, "")).getAll("lang").at(-1);
  return (named ?? navigator.language).trim().toLowerCase().startsWith("zh") ? "zh" : "en";
}

/** Resolves once the scene that was last asked for waits for no text: with true if it is then on show. */
export type Supply = () => Promise<boolean>;

export function supplier(playground: Playground, load: Load): Supply {
  let turn = Promise.resolve(true);
  async function supply(): Promise<boolean> {
    for (let name = playground.awaited(); name; name = playground.awaited()) {
      playground.resume(name, await load(name).catch(() => new Uint8Array()));
    }
    return playground.worked();
  }
  return () => (turn = turn.then(supply));
}
