import { start } from "./start.ts";
import { download } from "./texts.ts";

void start({
  loadText: download,
  makeWorker: () => new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
  openGuide: (lang, chapter) => location.assign(`guide/${lang}/${chapter}.html`),
});
