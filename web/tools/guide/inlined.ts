// The built guide as inert text for the one-file page, where web/page/single-guide.ts shows it.
import { readFileSync } from "node:fs";
import { languages, slugs } from "./source.ts";

export function inlinedGuide(site: string): string {
  const read = (path: string) => readFileSync(`${site}/guide/${path}`);
  const style = String(read("guide.css")).replace(/url\("(.+?)"\)/g, (_, font: string) => `url("data:font/woff2;base64,${read(font).toString("base64")}")`);
  const names = languages.flatMap((lang) => slugs.map((slug) => `${lang}/${slug}`));
  // These would fetch files. The scripts are in the page's own, and the figures are live.
  const pages = names.map((name) => [name, String(read(`${name}.html`)).replace(/<(link|img) [^>]*>|<script.*<\/script>/g, "")]);
  const blocks = pages.map(([name, page]) => `<script type="text/plain" data-chapter="${name}">${page}</script>\n`);
  return `<script type="text/plain" id="guide-style">${style}</script>\n${blocks.join("")}`;
}
