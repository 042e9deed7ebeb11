// The HTML around a chapter.
import type { Chapter } from "./chapter.ts";
import { playgroundLink } from "./markdown.ts";
import { type Language, languages, words } from "./source.ts";

function head(tag: string, title: string, root: string): string {
  return `<!doctype html>
<html lang="${tag}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="${root}icon.svg">
<link rel="stylesheet" href="${root}guide/guide.css">`;
}

function languageLink(lang: Language, href: string, text: string): string {
  return `<a href="${href}" lang="${words[lang].tag}" hreflang="${words[lang].tag}">${text}</a>`;
}

export function chapterPage(chapter: Chapter, chapters: Chapter[], lang: Language): string {
  const say = words[lang];
  const playground = playgroundLink("lab=start", lang).replaceAll("&", "&amp;");
  const others = languages.filter((other) => other !== lang).map((other) => languageLink(other, `../${other}/${chapter.slug}.html`, words[other].name));
  const items = chapters.map((each) => `<li><a href="${each.slug}.html"${each === chapter ? ' aria-current="page"' : ""}>${each.title}</a></li>`);
  const turn = (step: number, rel: "prev" | "next") => {
    const to = chapters[chapters.indexOf(chapter) + step];
    return to ? `<a rel="${rel}" href="${to.slug}.html"><small>${say[rel]}</small> ${to.title}</a>` : "";
  };
  return `${head(say.tag, `${chapter.title} · ${say.guide}`, "../../")}
<script type="module" src="../../poslab-embed.js"></script>
<script type="module" src="../guide.js"></script>
<body class="chapter">
<header><a class="home" href="index.html">${say.guide}</a> <a href="${playground}">${say.playground}</a> ${others.join(" ")}</header>
<main>
${chapter.body}<button type="button" class="back" hidden>${say.back}</button>
<nav class="turn" aria-label="${say.turn}">${turn(-1, "prev")}${turn(1, "next")}</nav>
</main>
<nav class="chapters" aria-labelledby="chapters"><h2 id="chapters">${say.chapters}</h2><ol>${items.join("")}</ol></nav>
</body>
</html>
`;
}

export function frontPage(): string {
  const items = languages.map((lang) => `<li>${languageLink(lang, `${lang}/index.html`, `${words[lang].guide} · ${words[lang].name}`)}</li>`);
  return `${head(words.en.tag, words.en.guide, "../")}\n<main><h1>PosLab</h1><ul>${items.join("")}</ul></main>\n</html>\n`;
}
