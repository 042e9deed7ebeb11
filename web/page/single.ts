// The entry of the single-file build. A page opened from disk can fetch nothing, so all of it is in here.
import font from "bytes:inter.woff2";
import wasmBinary from "bytes:poslab-page.wasm";
import workerCode from "bytes:single-worker.js";
import { showSharing } from "./share.ts";
import { askedChapter, chapterUrl, showChapter } from "./single-guide.ts";
import { loadText } from "./single-texts.ts";
import { start } from "./start.ts";

const workerUrl = URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));
const openGuide = (lang: string, chapter: string) => location.assign(chapterUrl(`${lang}/${chapter}`));
document.documentElement.classList.toggle("embedded", location.search === "?element");

const chapter = askedChapter();
void (chapter ? showChapter(chapter) : start({ wasmBinary, font, loadText, share: (sharing) => showSharing(sharing, false), makeWorker: () => new Worker(workerUrl), openGuide }));
