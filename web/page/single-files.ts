// A page opened from disk or from a blob can fetch nothing, so all of it is in here.
import font from "bytes:inter.woff2";
import wasmBinary from "bytes:poslab-page.wasm";
import workerCode from "bytes:single-worker.js";
import en from "bytes:texts/en.txt";
import intro from "bytes:texts/intro.tour";
import lecture from "bytes:texts/lecture.tour";
import zh from "bytes:texts/zh.txt";
import { showSharing } from "./share.ts";
import type { Files } from "./start.ts";

const texts: Record<string, Uint8Array> = { "en.txt": en, "zh.txt": zh, "intro.tour": intro, "lecture.tour": lecture };
const workerUrl = URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));

export const inlinedFiles: Files = {
  wasmBinary,
  font,
  loadText: async (name) => texts[name] ?? new Uint8Array(),
  share: (sharing) => showSharing(sharing, false),
  makeWorker: () => new Worker(workerUrl),
};
