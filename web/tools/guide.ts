// Builds the guide: the chapters in web/guide become static pages whose figures also work without scripts.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { type Chapter, makeChapter } from "./guide/chapter.ts";
import { type Core, cachedCore } from "./guide/core.ts";
import { chapterPage, frontPage } from "./guide/pages.ts";
import { type Language, languages, slugs, source } from "./guide/source.ts";

const mathFont = "node_modules/@fontsource/stix-two-math";

function readChapter(slug: string, lang: Language, core: Core): Chapter {
  const path = `${source}/${lang}/${slug}.md`;
  try {
    return makeChapter(readFileSync(path, "utf8"), slug, lang, core);
  } catch (cause) {
    throw new Error(`${path}: ${String(cause)}`, { cause });
  }
}

/** Writes `site`/guide. The site must already hold poslab.js and poslab-core.wasm. */
export async function buildGuide(site: string): Promise<void> {
  const out = `${site}/guide`;
  const core = await cachedCore(site);
  rmSync(out, { recursive: true, force: true });
  for (const lang of languages) {
    mkdirSync(`${out}/${lang}/figures`, { recursive: true });
    const chapters = slugs.map((slug) => readChapter(slug, lang, core));
    for (const chapter of chapters) {
      writeFileSync(`${out}/${lang}/${chapter.slug}.html`, chapterPage(chapter, chapters, lang));
      for (const [path, svg] of chapter.pictures) writeFileSync(`${out}/${lang}/${path}`, svg);
    }
  }
  writeFileSync(`${out}/index.html`, frontPage());
  cpSync(`${source}/guide.css`, `${out}/guide.css`);
  cpSync(`${mathFont}/files/stix-two-math-latin-400-normal.woff2`, `${out}/math.woff2`);
  cpSync(`${mathFont}/LICENSE`, `${out}/math-licence.txt`);
  await build({ entryPoints: [`${source}/guide.ts`], outdir: out, bundle: true, minify: true, format: "esm", target: "es2022" });
}
