// Lets a phrase in the text drive a figure, where the reader can see it.
import { sceneOf } from "../embed/attributes.ts";
import type { PosLabElement } from "../embed/element.ts";

const back = document.querySelector(".back") as HTMLElement;
let following: ResizeObserver | undefined;
let watching: IntersectionObserver | undefined;

/** A figure changes its height as it wakes and as its scene changes, so it is kept in view for a moment. */
function reveal(figure: HTMLElement): void {
  const show = () => figure.scrollIntoView({ block: figure.offsetHeight > innerHeight ? "start" : "nearest" });
  show();
  const observer = new ResizeObserver(show);
  following?.disconnect();
  following = observer;
  observer.observe(document.body);
  setTimeout(() => observer.disconnect(), 3000);
}

/** For as long as the figure has pushed its phrase off the screen. */
function offerWayBack(phrase: HTMLElement, figure: HTMLElement): void {
  const seen = new Map<Element, boolean>();
  watching?.disconnect();
  watching = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) seen.set(target, isIntersecting);
    back.hidden = seen.get(phrase) || !seen.get(figure);
  });
  for (const target of [phrase, figure]) watching.observe(target);
  back.onclick = () => {
    following?.disconnect();
    watching?.disconnect();
    back.hidden = true;
    phrase.focus({ preventScroll: true });
    phrase.scrollIntoView({ block: "center" });
  };
}

// Once the reader moves on, the page must not pull them back.
for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => following?.disconnect(), { passive: true });

for (const phrase of document.querySelectorAll<HTMLElement>("button[data-figure]")) {
  phrase.addEventListener("click", () => {
    const figure = document.getElementById(phrase.dataset.figure ?? "") as PosLabElement;
    // From the figure's own attributes, whatever was pressed before: the text's numbers are those of this very scene.
    figure.scene = { ...sceneOf(figure), ...Object.fromEntries(new URLSearchParams(phrase.dataset.set)) };
    reveal(figure);
    offerWayBack(phrase, figure);
  });
}
