// Turns a chapter's source into HTML, and draws the pictures that stand in for its live figures.
import { withRoles } from "../roles.ts";
import type { Core } from "./core.ts";
import { render } from "./markdown.ts";
import { filled } from "./placeholders.ts";
import { faultsIn } from "./rules.ts";
import { type Language, scenesIn, words } from "./source.ts";

export interface Chapter {
  slug: string;
  title: string;
  body: string;
  /** SVG documents, by their paths from the chapter's page. */
  pictures: Map<string, string>;
}

/** That of a figure on a wide screen, in guide.css. Much less, and pictures take their tall form for phones. */
const width = "960";

function image(path: string, svg: string, lang: Language): string {
  // The title is already escaped as XML text. A finding on its own has none.
  const alt = /<title>([^<]+)/.exec(svg)?.[1]?.replaceAll('"', "&quot;") ?? words[lang].figure;
  return `<img src="${path}" alt="${alt}" ${/width="[\d.]+" height="[\d.]+"/.exec(svg)?.[0] ?? ""} loading="lazy">`;
}

export function makeChapter(text: string, slug: string, lang: Language, core: Core): Chapter {
  const faults = faultsIn(text);
  if (faults.length > 0) throw new Error(faults.join("\n"));
  const html = withRoles(render(filled(text, (scene) => core.report({ ...scene, lang })), lang), slug);
  const title = /<h1>(.+)<\/h1>/.exec(html)?.[1];
  if (!title) throw new Error("The chapter has no title.");

  const scenes = scenesIn(text);
  const pictures = new Map<string, string>();
  const body = html.replace(/<p>(<pos-lab id="(\w+)"[^>]*>)<\/pos-lab><\/p>/g, (_, opening: string, id: string) => {
    const [path, svg] = [`figures/${slug}-${id}.svg`, core.svg({ ...scenes.get(id), lang, width })];
    pictures.set(path, svg);
    return `${opening}${image(path, svg, lang)}</pos-lab>`;
  });
  if (body.includes("></pos-lab></p>")) throw new Error("A figure needs an empty line before it.");
  return { slug, title, body, pictures };
}
