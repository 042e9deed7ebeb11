// The three ways to pass a scene on. The user's text stays text in each.

const escaped = (text: string) => text.replaceAll("&", "&amp;").replace(/[<>"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);

export type Snippets = Record<"link" | "element" | "iframe", string>;

/** `page` is the playground's address, and `link` a scene as the core writes it. */
export function snippets(page: URL, link: string, height: number): Snippets {
  const beside = (name: string) => escaped(new URL(name, page).href);
  const attributes = [...new URLSearchParams(link)].filter(([key]) => key !== "v").map(([key, value]) => `${key}="${escaped(value)}"`);
  return {
    link: `${page.href}#${link}`,
    element: `<script type="module" src="${beside("poslab-embed.js")}"></script>\n<pos-lab ${attributes.join(" ")}></pos-lab>`,
    iframe: `<iframe src="${beside("embed.html")}#${escaped(link)}" title="PosLab" width="100%" height="${height}" loading="lazy" allow="fullscreen" frameborder="0"></iframe>`,
  };
}
