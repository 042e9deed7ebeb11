// The page without WebGL 2: it says so, and shows the figures as SVG.
import { make } from "./elements.ts";
import type { Parts } from "./live.ts";
import type { Still } from "./module.ts";
import { languageOf } from "./texts.ts";
import { Workers } from "./workers.ts";

export function showStill({ playground, makeKeeper, makeWorker, embedded, dropped, supply }: Parts, page: HTMLElement): void {
  const message = make("p", { role: "alert" });
  const menu = make("nav", { hidden: embedded });
  let listed = "";
  const show = () => {
    const { notice, svg, links } = JSON.parse(playground.still(Math.min(page.clientWidth - 32, 1200))) as Still;
    document.documentElement.lang = languageOf(playground.link()) === "zh" ? "zh-Hans" : "en";
    if (message.textContent !== notice) message.textContent = notice;
    // A job's news must not take a link from under the pointer or the focus.
    if (listed !== String(links)) menu.replaceChildren(...links.map(([text, link]) => make("a", { text, href: `#${link}` })));
    listed = String(links);
    menu.nextSibling?.remove();
    menu.after(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
    workers.update();
    if (playground.awaited()) void supply().then(show);
    else keeper.keep(page.offsetHeight, "PosLab");
  };
  const workers = new Workers(playground, makeWorker, dropped.files, show);
  dropped.opened = show;
  const keeper = makeKeeper({ redraw: show, picture: () => null });
  page.className = "still";
  page.replaceChildren(message, menu);
  show();
  addEventListener("resize", show);
  document.documentElement.dataset.poslab = "ready";
}
