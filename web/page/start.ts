// Starts the page, wherever its files come from.
import create from "wasm:poslab-page";
import { Address } from "./address.ts";
import { Dropped } from "./dropped.ts";
import { glyphRasterizer, loadTypeface } from "./glyphs.ts";
import type { View } from "./keeper.ts";
import { showLive } from "./live.ts";
import type { PageModule, Playground, Sharing } from "./module.ts";
import { meetParent } from "./parent.ts";
import { showSharing } from "./share.ts";
import { showStill } from "./still.ts";
import { Surface } from "./surface.ts";

export interface Files {
  makeWorker(): Worker;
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

async function run({ makeWorker, wasmBinary, font, openGuide }: Files): Promise<void> {
  const canvas = find("canvas") as HTMLCanvasElement;
  const embedded = document.documentElement.classList.contains("embedded");
  const typeface = loadTypeface(font);
  const module = (await create({ canvas, wasmBinary, locateFile: wasmBinary && String })) as PageModule;
  const rasterize = await glyphRasterizer(typeface);
  const dropped = new Dropped(() => playground);
  const playground: Playground = new module.Playground({
    chinese: navigator.language.startsWith("zh"),
    embedded,
    rasterize,
    save,
    copy: (text) => void navigator.clipboard?.writeText(text),
    pick: (key, folder) => dropped.pick(key, folder),
    paste: (...words) => setTimeout(() => dropped.paste(...words)),
    // Later, since the core calls this in the middle of a frame.
    share: (description) => setTimeout(() => showSharing(JSON.parse(description) as Sharing, !wasmBinary)),
    openGuide,
    toggleFullScreen: document.fullscreenEnabled ? toggleFullScreen : undefined,
  });

  const inElement = embedded && location.search === "?element";
  document.documentElement.classList.toggle("sized", inElement);
  const makeKeeper = inElement ? await meetParent(playground) : (view: View) => new Address(playground, view.redraw, !embedded);
  const parts = { playground, makeKeeper, makeWorker, embedded, dropped };
  if (playground.start()) showLive(parts, module, new Surface(find("main"), canvas), find("#twins"));
  else showStill(parts, find("main"));
}

export async function start(files: Files): Promise<void> {
  try {
    await run(files);
  } catch (error) {
    find("#failed").hidden = false;
    throw error;
  } finally {
    document.querySelector("#loading")?.remove();
  }
}
