// A scene from an element's attributes and from the page around it.

export type Scene = Record<string, string>;

const notSceneKeys = /^(id|class|style|title|hidden|slot|role|dir|tabindex|width|height|ready|translate|markdown|data-.*|aria-.*|on.*)$/;

const language = (tag: string) => (tag.toLowerCase().startsWith("zh") ? "zh" : "en");

export function sceneOf(element: Element): Scene {
  const scene: Scene = {};
  // Within a shadow tree, `part` is the name by which CSS finds the element.
  const inShadow = element.getRootNode() instanceof ShadowRoot;
  for (const { name, value } of element.attributes) {
    if (name === "part" && inShadow) continue;
    if (!notSceneKeys.test(name) && name !== "lang") scene[name.replaceAll("-", "_")] = value;
  }
  return scene;
}

/** Sites mark their theme in many ways, but all of them make the text light when the page is dark. */
function themeAround(element: Element): string {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pen) return "auto";
  pen.fillStyle = getComputedStyle(element).color;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pen.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? "dark" : "light";
}

/** `closest` stops at the root of a shadow tree. */
function langAround(element: Element): string | undefined {
  const root = element.getRootNode();
  return element.closest("[lang]")?.getAttribute("lang") ?? (root instanceof ShadowRoot ? langAround(root.host) : undefined);
}

export function surroundings(element: Element): Scene {
  const lang = language(langAround(element) || navigator.language);
  return { lang, theme: element.getAttribute("theme")?.replace(/^auto$/, "") || themeAround(element) };
}

/** Calls `changed` whenever the page's language or theme may have. */
export function watchSurroundings(changed: () => void): void {
  const observer = new MutationObserver(changed);
  for (const target of [document.documentElement, document.body]) {
    if (!target) continue;
    observer.observe(target, { attributes: true });
    target.addEventListener("transitionend", (event) => event.target === target && changed());
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed);
}
