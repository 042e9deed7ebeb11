// A <pos-lab> element as an anywidget. src/apps/python/poslab/_widget.py is the other side.
// A notebook may save this module with every figure. So the page is not in here: the kernel sends it, once.
import type { Scene } from "./attributes.ts";
import { frameUrl } from "./protocol.ts";

interface State {
  scene: Scene;
  svg: string;
  files: Record<string, DataView<ArrayBuffer>>;
  /** Tells one run of Python from another. */
  kernel: string;
}

interface Model {
  get<Key extends keyof State>(key: Key): State[Key];
  set(key: "scene", scene: Scene): void;
  save_changes(): void;
  on(event: `change:${keyof State}`, listener: () => void): void;
  on(event: "msg:custom", listener: (content: unknown, buffers: DataView<ArrayBuffer>[]) => void): void;
  send(content: object): void;
}

/** Each figure loads this module anew, so what they share lies on the window. A saved figure's kernel never answers. */
const askedKernels = ((window as { poslabKernels?: Set<string> }).poslabKernels ??= new Set());

async function defineElement(gzippedPage: DataView<ArrayBuffer>): Promise<void> {
  const unpacked = new Blob([gzippedPage]).stream().pipeThrough(new DecompressionStream("gzip"));
  frameUrl.href = URL.createObjectURL(await new Response(unpacked, { headers: { "content-type": "text/html" } }).blob());
  await import("./element.ts");
}

function initialize({ model }: { model: Model }): void {
  if (customElements.get("pos-lab") || askedKernels.has(model.get("kernel"))) return;
  askedKernels.add(model.get("kernel"));
  model.on("msg:custom", (_, [page]) => page && void defineElement(page));
  model.send({ wants: "page" });
}

function render({ model, el }: { model: Model; el: HTMLElement }): void {
  const still = Object.assign(document.createElement("img"), { alt: "PosLab" });
  still.style.maxWidth = "100%";
  const showStill = () => (still.src = `data:image/svg+xml,${encodeURIComponent(model.get("svg"))}`);
  showStill();
  model.on("change:svg", showStill);
  el.replaceChildren(still);

  let figure: HTMLElementTagNameMap["pos-lab"];
  let isTelling = false;

  function tell(): void {
    const { scene } = figure;
    // Unless Python chose one, the theme is the notebook's.
    if (!model.get("scene").theme) delete scene.theme;
    isTelling = true;
    model.set("scene", scene);
    isTelling = false;
    model.save_changes();
  }

  function showLive(): void {
    figure = document.createElement("pos-lab");
    figure.files = new Map(Object.entries(model.get("files")).map(([path, bytes]) => [path, new Blob([bytes])]));
    figure.append(still);
    figure.addEventListener("change", tell);
    el.replaceChildren(figure);
    showScene();
  }

  function showScene(): void {
    const scene = model.get("scene");
    // The element takes these two from its surroundings, unless it has them itself.
    Object.assign(figure, { lang: scene.lang ?? "en" }).setAttribute("theme", scene.theme ?? "auto");
    figure.scene = scene;
  }

  void customElements.whenDefined("pos-lab").then(() => {
    showLive();
    model.on("change:files", showLive);
    model.on("change:scene", () => isTelling || showScene());
  });
}

export default { initialize, render };
