// <pos-lab>: a live figure. Its attributes are a scene, and its children show until it has been drawn.
import { type Scene, sceneOf, surroundings, watchSurroundings } from "./attributes.ts";
import { type Failure, type FromFrame, type ToFrame, frameSource, frameUrl, greeting } from "./protocol.ts";
import { type Sleeper, enrol, figures, review, withdraw } from "./roster.ts";

export type Settings = Record<string, string | number | boolean>;

// The one-file page on disk has no origin that could be named, so only its window is checked.
const onDisk = frameUrl.protocol === "file:";
// A sandbox takes the origin from this page and from its frames alike.
const isFrameOrigin = (from: string) => onDisk || from === frameUrl.origin || (from === "null" && origin === "null");

/** A frame speaks before it has loaded, so one that is silent for this long afterwards is not PosLab's. */
const mostSilenceMs = 1500;
const emptyHeight = 16;
const noFrame = {
  en: `PosLab could not load ${frameUrl.href}. Check the connection and reload. If it fails again, the site lacks that file or this page blocks it.`,
  zh: `PosLab 没能加载 ${frameUrl.href}。请检查网络后重新加载。如果仍然失败，说明站点缺少该文件，或本页面拦截了它。`,
};

// A constructed sheet needs no exception in the host's content security policy.
const style = new CSSStyleSheet();
style.replaceSync(`
  :host { display: block; margin: 1em 0 }
  :host([hidden]) { display: none }
  div { position: relative; min-height: 240px }
  iframe, canvas { display: block; width: 100%; border: 0; border-radius: 8px }
  iframe { position: absolute; inset: 0; height: 100%; opacity: 0; color-scheme: light dark }
  canvas { height: 100%; object-fit: contain; object-position: 0 0 }
  p { margin: 0 0 8px; overflow-wrap: anywhere }
  p:empty { margin: 0 }
  .drawn, p:not(:empty) + div { min-height: 0 }
  .ready iframe { opacity: 1 }
  .drawn slot, .ready canvas, div:not(.drawn) canvas { display: none }
  @media print {
    .fallback { height: auto !important }
    .fallback slot { display: contents }
    .fallback iframe, .fallback canvas { display: none }
  }`);

const toLink = (scene: Settings) => new URLSearchParams(Object.entries(scene).map(([key, value]) => [key, String(value)])).toString();
const fromLink = (link: string): Scene => Object.fromEntries(new URLSearchParams(link));

export class PosLabElement extends HTMLElement implements Sleeper {
  drawn = false;
  /** What the scene's file names stand for. Set it before the element is connected. */
  files: ReadonlyMap<string, Blob> = new Map();
  readonly #box = document.createElement("div");
  readonly #still = Object.assign(document.createElement("canvas"), { role: "img", tabIndex: 0 });
  readonly #failure = Object.assign(document.createElement("p"), { ariaLive: "assertive" });
  #silence = 0;
  #frame?: HTMLIFrameElement;
  #port?: MessagePort;
  #onPicture?: (picture: ImageData | null) => void;
  /** The scene as the frame last told it, and the orders that it has yet to hear. */
  #link = "";
  #unsent: ToFrame[] = [];
  #attributes?: Scene;
  #surroundings: Scene = {};

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [style];
    this.#box.append(document.createElement("slot"), this.#still);
    shadow.append(this.#failure, this.#box);
    for (const type of ["pointerenter", "pointerdown", "focusin"]) this.addEventListener(type, () => review(this));
    new MutationObserver(() => this.#follow()).observe(this, { attributes: true });
  }

  /** The keys that differ from the lab's defaults. Setting it replaces the whole scene. */
  get scene(): Scene {
    this.#follow();
    return this.#latestScene();
  }

  set scene(scene: Settings) {
    this.#follow();
    this.#send({ open: toLink({ ...this.#surroundings, ...scene }) });
  }

  /** Changes some keys, and keeps the others. */
  set(change: Settings): void {
    this.#follow();
    this.#send({ change: toLink(change) });
    review(this);
  }

  get live(): boolean {
    return this.#frame !== undefined;
  }

  connectedCallback(): void {
    this.#follow();
    enrol(this);
  }

  disconnectedCallback(): void {
    this.#dropFrame();
    this.drawn = false;
    withdraw(this);
  }

  wake(): void {
    if (this.#frame) return;
    this.#box.classList.toggle("fallback", this.childElementCount > 0);
    this.#frame = Object.assign(document.createElement("iframe"), { src: frameSource(), title: this.title || "PosLab", allow: "fullscreen; clipboard-write" });
    this.#failure.textContent = "";
    this.#frame.onload = () => (this.#silence = window.setTimeout(() => this.#showFailure(noFrame), mostSilenceMs));
    this.#box.append(this.#frame);
  }

  async sleep(): Promise<void> {
    const picture = await new Promise<ImageData | null>((done) => {
      if (!this.hasAttribute("ready")) return done(null);
      this.#onPicture = done;
      this.#port?.postMessage({ picture: true } satisfies ToFrame);
      setTimeout(done, 10_000, null);
    });
    if (picture) {
      Object.assign(this.#still, { width: picture.width, height: picture.height });
      this.#still.getContext("2d")?.putImageData(picture, 0, 0);
    }
    this.#dropFrame();
  }

  /** Answers the greeting of this element's own frame, or shows its failure, and ignores any other frame. */
  greet({ source, origin, data }: MessageEvent): void {
    const frame = this.#frame?.contentWindow;
    if (!frame || source !== frame || !isFrameOrigin(origin)) return;
    const failure = (data as Partial<Failure> | null)?.failure;
    if (!failure && data !== greeting) return;
    this.#stopWaiting();
    this.#showFailure(failure);
    if (failure) return;
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = (event: MessageEvent<FromFrame>) => this.#hear(event.data);
    frame.postMessage([{ files: this.files }, { open: this.#link }, ...this.#unsent], onDisk || origin === "null" ? "*" : origin, [port2]);
  }

  #latestScene(): Scene {
    let scene = fromLink(this.#link);
    for (const order of this.#unsent) {
      if ("open" in order) scene = fromLink(order.open);
      if ("change" in order) Object.assign(scene, fromLink(order.change));
    }
    delete scene.v;
    return scene;
  }

  /** Passes on what has changed in the attributes or the page, and leaves what the reader has set. */
  #follow(): void {
    const [before, now] = [this.#attributes, sceneOf(this)];
    const around = this.isConnected ? surroundings(this) : this.#surroundings;
    const known = { ...before, ...this.#surroundings };
    // A language or theme that a script set before the element was connected goes before the page's.
    const isScripted = (key: string) => key in around && !(key in this.#surroundings) && (this.#latestScene()[key] ?? known[key]) !== known[key];
    const change = Object.entries({ ...now, ...around }).filter(([key, value]) => known[key] !== value && !isScripted(key));
    const afresh = !before || before.lab !== now.lab || Object.keys(before).some((key) => !(key in now));
    [this.#attributes, this.#surroundings] = [now, around];
    if (afresh) this.#send({ open: toLink({ ...now, ...around }) });
    else if (change.length > 0) this.#send({ change: toLink(Object.fromEntries(change)) });
  }

  static followAll(): void {
    for (const figure of figures) if (#box in figure) figure.#follow();
  }

  #send(order: ToFrame): void {
    this.#unsent = "open" in order ? [order] : [...this.#unsent, order];
    this.#port?.postMessage(order);
    if (this.#port) return;
    this.drawn = false;
    review();
  }

  #hear(news: FromFrame): void {
    if ("picture" in news) return this.#onPicture?.(news.picture);
    // A scene that is still being worked out may have nothing to show yet, and the children do.
    if (news.height < emptyHeight && this.childElementCount > 0 && !this.drawn) return;
    const changed = this.#link !== "" && this.#link !== news.link;
    [this.#link, this.#unsent] = [news.link, []];
    this.#box.style.height = `${news.height}px`;
    this.#still.ariaLabel = this.title || news.title;
    if (this.#frame) this.#frame.title = this.#still.ariaLabel;
    if (!this.hasAttribute("ready")) {
      const focused = this.shadowRoot?.activeElement === this.#still;
      this.drawn = true;
      this.#box.classList.add("drawn", "ready");
      this.toggleAttribute("ready", true);
      if (focused) this.#frame?.focus();
      review();
    }
    if (changed) this.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: this.scene }));
  }

  #showFailure(words?: Failure["failure"]): void {
    this.#failure.textContent = words?.[this.#surroundings.lang === "zh" ? "zh" : "en"] ?? "";
  }

  #stopWaiting(): void {
    if (this.#frame) this.#frame.onload = null;
    clearTimeout(this.#silence);
  }

  #dropFrame(): void {
    this.#stopWaiting();
    this.#port?.close();
    this.#frame?.remove();
    this.#port = this.#frame = undefined;
    this.#box.classList.remove("ready");
    this.removeAttribute("ready");
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "pos-lab": PosLabElement;
  }
}

if (!customElements.get("pos-lab")) {
  customElements.define("pos-lab", PosLabElement);
  watchSurroundings(PosLabElement.followAll);
  addEventListener("message", (event) => figures.forEach((figure) => (figure as PosLabElement).greet(event)));
}
