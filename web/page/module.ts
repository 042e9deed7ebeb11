// The types of what src/apps/browser/main.cpp binds, and of the JSON that it returns.

export interface Glyph {
  advance: number;
  left: number;
  top: number;
  width: number;
  height: number;
  coloured: boolean;
  rgba: Uint8ClampedArray;
}

export type Role = "heading" | "subheading" | "text" | "status" | "alert" | "button" | "opener" | "play" | "scrubber" | "handle" | "checkbox" | "slider" | "select" | "field" | "number" | "progress" | "figure" | "plot";

/** See `Twin` in src/ui/host.h. `area` is left, top, width and height on the page. */
export interface Twin {
  id: string;
  role: Role;
  area: [number, number, number, number];
  label: string;
  value: string;
  hint: string;
  options: string[];
  steps: number;
  on: boolean;
  grabs: boolean;
}

export interface Frame {
  busy: boolean;
  height: number;
  cursor: string;
  scale: number;
  /** The lab, or the slide. When it changes, the page starts at its top. */
  place: string;
  /** Whether a slide is on show, which takes keys of its own. */
  presents: boolean;
  question: string;
  lang: "en" | "zh";
  /** How far down the page the thing last used is, and how far it has just moved. See src/ui/anchor.h. */
  anchor: [depth: number, moved: number];
  /** Whether the gallery waits for the code of labs, to draw their pictures. */
  wantsLabs: boolean;
  /** The id of a twin to scroll into view, or nothing. */
  revealed: string;
  /** While a figure plays, the seconds until its next step. */
  nextStep?: number;
  colours: Record<string, string>;
  twins: Twin[];
}

export interface Still {
  notice: string;
  svg: string;
  links: [label: string, link: string][];
}

export interface Sharing {
  link: string;
  words: Record<"title" | "figures" | "controls" | "link" | "element" | "iframe" | "copy" | "copied" | "close" | "preview" | "local" | "theme" | "auto" | "light" | "dark" | "fitted", string>;
  figures: [name: string, title: string][];
  /** The sections that are closed, each with the names of its figures. */
  closed: [names: string, title: string][];
  controls: [name: string, title: string][];
}

/** See `Screen` in src/ui/app.h. `across` and `down` are the window, for `page_scale`. */
export type Screen = Record<"width" | "height" | "density" | "top" | "seconds" | "across" | "down", number> & Record<"dark" | "embedded" | "still" | "calm", boolean>;

/** What the core asks of the browser. */
export interface Host {
  chinese: boolean;
  embedded: boolean;
  rasterize(character: string, size: number, bold: boolean, italic: boolean): Glyph;
  save(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  share(description: string): void;
  copy(text: string): void;
  openApart(link: string): boolean;
  pick(key: string, folder: boolean): void;
  paste(key: string, title: string, read: string, close: string): void;
  toggleFullScreen: (() => void) | undefined;
  openGuide: ((lang: string, chapter: string) => void) | undefined;
}

export interface Playground {
  start(): boolean;
  open(link: string): boolean;
  change(link: string): boolean;
  /** The text or the lab's file that the scene last asked for is waiting for, if any. */
  awaited(): string;
  /** No bytes mean that it could not be had. */
  resume(name: string, text: Uint8Array): void;
  /** Whether the scene that was last asked for is on show. */
  worked(): boolean;
  takeFiles(names: string[], isFolder: boolean, key: string): boolean;
  /** False if the file is not meant as a tour. */
  takeTour(name: string, bytes: Uint8Array, isAskedFor: boolean): boolean;
  /** Whether the lab on show reads a file, so that pasted text can be one. */
  takesPaste(): boolean;
  /** Whether the lab on show takes a safetensors file as numbers, and not as part of a model. */
  readsTensors(): boolean;
  link(): string;
  frame(screen: Screen): string;
  still(width: number): string;
  orders(): string;
  request(id: number): Uint8Array;
  deliver(id: number, update: Uint8Array): void;
  setCached(model: string, bytes: number): void;
  halt(cause: string): void;
  activate(id: string, value: string): void;
  pinch(x: number, y: number, factor: number): void;
  /** Answers `Host.copy`. */
  copied(worked: boolean): void;
  releaseGraphics(): void;
}

export interface PageModule {
  Playground: new (host: Host) => Playground;
  provideText(name: string, text: Uint8Array): void;
  setLabFile(lab: string, file: string): void;
  /** In bytes. */
  heapInUse(): number;
  wasmExports: WebAssembly.Exports;
  movePointer(x: number, y: number, touch: boolean): void;
  removePointer(): void;
  pressPointer(down: boolean): void;
}
