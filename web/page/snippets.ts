// The three ways to pass a scene on. The user's text stays text in each.

const escaped = (text: string) => text.replaceAll("&", "&amp;").replace(/[<>"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);

export type Snippets = Record<"link" | "element" | "iframe", string>;

/** The link with `key` last, or without it. The other keys stay as they were written. */
export function withKey(link: string, key: string, value?: string): string {
  const others = link.split("&").filter((pair) => !pair.startsWith(`${key}=`));
  return [...others, ...(value === undefined ? [] : [`${key}=${encodeURIComponent(value).replaceAll("%2C", ",")}`])].join("&");
}

/** `page` is the playground's address, and `link` a scene as the core writes it. The frame is `shorter` in a wide window. */
export function snippets(page: URL, link: string, height: number, shorter = height): Snippets {
  const beside = (name: string) => escaped(new URL(name, page).href);
  const attributes = [...new URLSearchParams(link)].filter(([key]) => key !== "v").map(([key, value]) => `${key}="${escaped(value)}"`);
  // A style attribute has no media queries, so the clamp steps down at a window of 720 px.
  const style = shorter < height ? ` style="height:clamp(${shorter}px,(720px - 100vw)*999,${height}px)"` : "";
  return {
    link: `${page.href}#${link}`,
    element: `<script type="module" src="${beside("poslab-embed.js")}"></script>\n<pos-lab ${attributes.join(" ")}></pos-lab>`,
    iframe: `<iframe src="${beside("embed.html")}#${escaped(link)}" title="PosLab" width="100%" height="${height}"${style} loading="lazy" allow="fullscreen; clipboard-write" frameborder="0"></iframe>`,
  };
}
