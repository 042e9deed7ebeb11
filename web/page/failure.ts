// Says why the page could not start. The words are in index.html, which is the one file that is known to have come.
import type { Failure } from "../embed/protocol.ts";
import { isInElement } from "./framed.ts";

export class MissingFile extends Error {}

/** In English and in Chinese. */
function wordsFor(cause: "file" | "sandbox" | "browser", detail: string): Failure["failure"] {
  const { en = "", zh = "" } = (document.querySelector(`#failed-${cause}`) as HTMLElement).dataset;
  return { en: en.split("{0}").join(detail), zh: zh.split("{0}").join(detail) };
}

/** For a page that is running, and so has one language. */
export const missingFileText = (name: string) => wordsFor("file", name)[document.documentElement.lang === "en" ? "en" : "zh"];

export function showFailure(...why: Parameters<typeof wordsFor>): void {
  const failure = wordsFor(...why);
  const main = document.querySelector("main") as HTMLElement;
  main.innerHTML = '<p role="alert"><span></span> <span lang="zh-Hans"></span></p>';
  main.querySelectorAll("span").forEach((span) => (span.textContent = span.lang ? failure.zh : failure.en));
  // It tells nothing of the scene, so any origin may hear it.
  if (isInElement) parent.postMessage({ failure } satisfies Failure, "*");
}
