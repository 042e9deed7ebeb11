import { start } from "./start.ts";

void start({
  makeWorker: () => new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
  openGuide: (lang, chapter) => location.assign(`guide/${lang}/${chapter}.html`),
});
