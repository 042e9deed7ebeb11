// The guide in the one-file page. A chapter is the same file at ?guide=LANG/NAME, so reload and Back work as on the site.
import { frameUrl } from "../embed/protocol.ts";
import { make } from "./elements.ts";

export const chapterUrl = (name: string) => `?guide=${name}`;

/** The page that the address asks for, as web/tools/guide/inlined.ts stored it. */
export function askedChapter(): HTMLElement | undefined {
  const name = new URLSearchParams(location.search).get("guide");
  return [...document.querySelectorAll<HTMLElement>("script[data-chapter]")].find(({ dataset }) => dataset.chapter === name);
}

export async function showChapter(stored: HTMLElement): Promise<void> {
  const page = new DOMParser().parseFromString(stored.textContent, "text/html");
  page.head.append(make("style", {}, document.querySelector("#guide-style")?.textContent ?? ""), ...document.querySelectorAll("link[rel=icon]"));
  for (const link of page.links) {
    const { pathname, hash } = new URL(link.getAttribute("href") ?? "", `file:///guide/${stored.dataset.chapter}`);
    const chapter = /^\/guide\/(.+)\.html$/.exec(pathname)?.[1];
    link.href = chapter ? chapterUrl(chapter) : location.pathname + hash;
  }
  document.documentElement.replaceWith(page.documentElement);

  // With no file beside it, the page is its figures' frame too.
  frameUrl.pathname = location.pathname;
  await import("../embed/element.ts");
  await import("../guide/guide.ts");
}
