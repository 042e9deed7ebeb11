import { start } from "./start.ts";
import { download } from "./texts.ts";

const worker = new URL("worker.js", import.meta.url);
// A sandboxed frame has no origin. Its worker must have none either, and may then import from the site.
const workerUrl = origin === "null" ? `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(worker)}`)}` : worker;

void start({
  loadText: (name) => download(`texts/${name}`),
  makeWorker: () => new Worker(workerUrl, { type: "module" }),
  openGuide: (lang, chapter) => location.assign(`guide/${lang}/${chapter}.html`),
});
