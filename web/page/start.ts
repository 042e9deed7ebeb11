// Starts the page, wherever its files come from.
import create from "wasm:poslab-page";
import { followAddress } from "./address.ts";
import { Copier } from "./clipboard.ts";
import { Dropped } from "./dropped.ts";
import { MissingFile, showFailure } from "./failure.ts";
import { isInElement } from "./framed.ts";
import { glyphRasterizer, loadTypeface } from "./glyphs.ts";
import { type LabFiles, forerunner, withLabs } from "./labs.ts";
import { showLive } from "./live.ts";
import type { PageModule, Playground, Sharing } from "./module.ts";
import { filesOf, followParent, linkOf, meetParent } from "./parent.ts";
import { showStill } from "./still.ts";
import { Surface } from "./surface.ts";
import { type Load, bringer, download, languageOf, supplier, valueIn } from "./texts.ts";

export interface Files {
  makeWorker(): Worker;
  loadText: Load;
  share(sharing: Sharing): void;
  /** The single-file build has none: its module is whole. */
  labs?: LabFiles;
  /** Given by the single-file build, which has no other files beside it. */
  wasmBinary?: Uint8Array;
  font?: Uint8Array<ArrayBuffer>;
  openGuide?(lang: string, chapter: string): void;
}

const find = (selector: string) => document.querySelector(selector) as HTMLElement;

function save(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A browser that refuses leaves the page as it was.
  change.catch(() => undefined);
}

async function loadModule(canvas: HTMLCanvasElement, wasmBinary?: Uint8Array): Promise<PageModule> {
  try {
    return (await create({ canvas, wasmBinary, locateFile: wasmBinary && String })) as PageModule;
  } catch (error) {
    // Emscripten throws alike for a file that is missing and for one that the browser refuses.
    if (!wasmBinary) await download("poslab-page.wasm");
    throw error;
  }
}

async function run({ makeWorker, loadText, share, labs = new Map(), wasmBinary, font, openGuide }: Files): Promise<void> {
  if (getComputedStyle(find("main")).position === "static") throw new MissingFile("page.css");
  const canvas = find("canvas") as HTMLCanvasElement;
  const embedded = document.documentElement.classList.contains("embedded");
  const typeface = loadTypeface(font);
  const loading = loadModule(canvas, wasmBinary);
  const inElement = embedded && isInElement;
  const element = inElement ? await meetParent() : undefined;
  const link = element ? linkOf(element) : location.hash;
  const lang = languageOf(link);
  const load = withLabs(loadText, labs, loading);
  const labFile = labs.get(valueIn(link, "lab") ?? "");
  // The page can start without the lab. Its scene then asks for it again, and says if it does not come.
  const [module, messages, code] = await Promise.all([loading, load(`${lang}.txt`), labFile && load(labFile).catch(() => undefined)]);
  module.provideText(`${lang}.txt`, messages);
  for (const [lab, file] of labs) module.setLabFile(lab, file);
  if (labFile && code) module.provideText(labFile, code);
  // For `make monkey`, which looks for leaks.
  Object.assign(canvas, { heapInUse: module.heapInUse });
  const rasterize = await glyphRasterizer(typeface);
  const dropped = new Dropped(() => playground, element ? filesOf(element) : []);
  const copier = new Copier();
  const playground: Playground = new module.Playground({
    chinese: lang === "zh",
    embedded,
    rasterize,
    save,
    copy: (text) => void copier.copy(text),
    pick: (key, folder) => dropped.pick(key, folder),
    paste: (...words) => setTimeout(() => dropped.paste(...words)),
    // Later, since the core calls this in the middle of a frame.
    share: (description) => setTimeout(() => share(JSON.parse(description) as Sharing)),
    openApart: (link) => open(`${wasmBinary ? location.href.split(/[?#]/)[0] : "./"}#${link}`) !== null,
    openGuide,
    toggleFullScreen: document.fullscreenEnabled ? toggleFullScreen : undefined,
  });

  const bring = bringer(playground, load);
  const supply = supplier(playground, bring);
  const bringLabs = forerunner([...labs.values()].filter((file) => !(code && file === labFile)), bring);
  document.documentElement.classList.toggle("sized", inElement);
  const makeKeeper = await (element ? followParent(element, playground, supply) : followAddress(playground, supply, !embedded));
  const parts = { playground, makeKeeper, makeWorker, embedded, dropped, copier, supply, bringLabs };
  if (playground.start()) showLive(parts, module, new Surface(find("main"), canvas), find("#twins"));
  else showStill(parts, find("main"));
}

export async function start(files: Files): Promise<void> {
  try {
    await run(files);
  } catch (error) {
    if (error instanceof MissingFile) showFailure("file", error.message);
    else showFailure("browser", String(error).slice(0, 120));
    throw error;
  } finally {
    document.querySelector("#loading")?.remove();
  }
}
