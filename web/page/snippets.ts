// The three ways to pass a scene on. The user's text stays text in each.

const escaped = (text: string) => text.replaceAll("&", "&amp;").replace(/[<>"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);

export type Snippets = Record<"link" | "element" | "iframe", string>;

/** The link with `key` last, or without it. The other keys stay as they were written. */
export function withKey(link: string, key: string, value?: string): string {
  const others = link.split("&").filter((pair) => !pair.startsWith(`${key}=`));
  return [...others, ...(value === undefined ? [] : [`${key}=${encodeURIComponent(value).replaceAll("%2C", ",")}`])].join("&");
}

/** `page` is the playground's address, and `link` a scene as the core writes it. */
export function snippets(page: URL, link: string, { narrow, wide }: Record<"narrow" | "wide", number>): Snippets {
  const beside = (name: string) => escaped(new URL(name, page).href);
  const attributes = [...new URLSearchParams(link)].filter(([key]) => key !== "v").map(([key, value]) => `${key}="${escaped(value)}"`);
  // A frame cannot size itself, and a style attribute has no media queries. So the height steps down at a window of 720 px.
  const tallest = Math.max(narrow, wide);
  const size = `width="100%" height="${tallest}" style="height:clamp(${wide}px,(720px - 100vw)*999,${tallest}px)"`;
  return {
    link: `${page.href}#${link}`,
    element: `<script type="module" src="${beside("poslab-embed.js")}"></script>\n<pos-lab ${attributes.join(" ")}></pos-lab>`,
    iframe: `<iframe src="${beside("embed.html")}#${escaped(link)}" title="PosLab" ${size} loading="lazy" allow="fullscreen" frameborder="0"></iframe>`,
  };
}
