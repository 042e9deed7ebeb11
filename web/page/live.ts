// The frame loop: a few frames after each change, and then none.
import type { Copier } from "./clipboard.ts";
import type { Dropped } from "./dropped.ts";
import { PointerInput } from "./input.ts";
import type { Keeper, View } from "./keeper.ts";
import type { Frame, PageModule, Playground } from "./module.ts";
import { reveal, shiftOf } from "./scrolling.ts";
import { wayOf } from "./slide-keys.ts";
import type { Surface } from "./surface.ts";
import type { Supply } from "./texts.ts";
import { Twins } from "./twins.ts";
import { Workers } from "./workers.ts";

export interface Parts {
  playground: Playground;
  makeKeeper(view: View): Keeper;
  makeWorker(): Worker;
  embedded: boolean;
  dropped: Dropped;
  copier: Copier;
  supply: Supply;
  bringLabs(): Promise<boolean>;
}

/** ImGui needs a second frame to show what the pointer found in the first. */
const framesToSettle = 2;
const signsOfReader = ["pointermove", "pointerdown", "keydown", "dragenter", "paste"];

function dress(drawn: Frame): void {
  const root = document.documentElement;
  for (const [name, colour] of Object.entries(drawn.colours)) root.style.setProperty(`--${name}`, colour);
  const [lang, title] = [drawn.lang === "zh" ? "zh-Hans" : "en", `${drawn.question} · PosLab`];
  if (root.lang !== lang) root.lang = lang;
  if (document.title !== title) document.title = title;
}

export function showLive({ playground, makeKeeper, makeWorker, embedded, dropped, copier, supply, bringLabs }: Parts, module: PageModule, surface: Surface, holder: HTMLElement): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let framesLeft = 0;
  let scheduled = false;
  let lastTime = 0;
  let buttonsTimer = 0;
  let stepTimer = 0;
  let lastPlace = "";
  let presents = false;
  let contextLost = false;
  let wantsLabs = false;

  const redraw = () => schedule(framesToSettle);
  const fetchLabs = () => void bringLabs().then((anyNew) => anyNew && wantsLabs && redraw());
  function schedule(frames: number): void {
    framesLeft = Math.max(framesLeft, frames);
    if (!scheduled) requestAnimationFrame(frame);
    scheduled = true;
  }

  // News of jobs is rationed, to leave them the processor, but the end of one shows at once.
  let newsTimer = 0;
  function showNews(): void {
    if (workers.update()) return schedule(1);
    const show = () => {
      newsTimer = 0;
      schedule(1);
    };
    newsTimer ||= window.setTimeout(show, calm.matches ? 2000 : 120);
  }

  function draw(still: boolean): Frame {
    surface.fit();
    const seconds = -(lastTime - (lastTime = performance.now())) / 1000;
    // A frame's height follows what is drawn in it, so only its width can set a scale.
    const room = { across: innerWidth, down: embedded && !document.fullscreenElement ? innerWidth : innerHeight };
    return JSON.parse(playground.frame({ ...surface.screen, ...room, seconds, dark: dark.matches, embedded, still, calm: calm.matches })) as Frame;
  }

  // The buffer lasts only until the browser shows it, so it is read in the same turn as it is drawn. It is
  // read into memory, since a bitmap on the GPU can go blank when this frame and its context are removed.
  function picture(): ImageData | null {
    if (contextLost) return null;
    const rows = Math.round(draw(true).height * surface.screen.density);
    const size = { width: surface.canvas.width, height: Math.max(1, Math.min(rows, surface.canvas.height)) };
    const pen = Object.assign(document.createElement("canvas"), size).getContext("2d", { willReadFrequently: true });
    pen?.drawImage(surface.canvas, 0, 0);
    return pen?.getImageData(0, 0, size.width, size.height) ?? null;
  }

  const keeper = makeKeeper({ redraw, picture });
  const pointer = new PointerInput(module, playground, surface, redraw);
  const workers = new Workers(playground, makeWorker, dropped.files, showNews);
  dropped.opened = redraw;
  copier.answered = (worked) => {
    playground.copied(worked);
    redraw();
  };
  const twins = new Twins(holder, (id, value) => {
    playground.activate(id, value);
    redraw();
  });

  function frame(): void {
    scheduled = false;
    if (contextLost) return;
    const drawn = draw(false);
    const busy = drawn.busy || drawn.scale !== surface.scale;
    const playing = drawn.nextStep !== undefined;
    if (lastPlace && lastPlace !== drawn.place) scrollTo(0, 0);
    lastPlace = drawn.place;
    presents = drawn.presents;
    const shift = shiftOf(drawn);
    const scroll = scrollY + shift;
    // A page that has become shorter still reaches the foot of the screen, so that it does not jump.
    const foot = embedded ? 0 : Math.min(scrollY + innerHeight, surface.page.offsetHeight) + shift;
    surface.resize(Math.max(drawn.height, foot / drawn.scale), drawn.scale, holder);
    if (shift !== 0) scrollTo(scrollX, scroll);
    surface.page.style.cursor = drawn.cursor;
    dress(drawn);
    twins.update(drawn.twins, playing);
    if (drawn.revealed) reveal(holder, drawn.revealed, calm.matches);
    clearTimeout(stepTimer);
    if (drawn.nextStep !== undefined) stepTimer = window.setTimeout(schedule, 1000 * drawn.nextStep, 1);
    workers.update();
    // A job that lasts gets its buttons after a second, even if it has had no news.
    const shows = (id: string) => drawn.twins.some((twin) => twin.id === id);
    clearTimeout(buttonsTimer);
    if (shows("progress") && !shows("jobs.pause")) buttonsTimer = window.setTimeout(redraw, 1000);
    wantsLabs = drawn.wantsLabs;
    if (wantsLabs) fetchLabs();
    if (playground.awaited()) void supply().then(redraw);
    else if (!pointer.pressed) keeper.keep(Math.ceil(drawn.height * drawn.scale), drawn.question, playing);
    document.documentElement.dataset.poslab = "ready";
    framesLeft = busy ? framesToSettle : framesLeft - 1;
    if (framesLeft > 0) schedule(framesLeft);
  }

  // A query for the present density fires once, when the zoom or the monitor changes.
  function watchDensity(): void {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, { once: true });
    redraw();
  }

  watchDensity();
  new ResizeObserver(redraw).observe(surface.page);
  addEventListener("resize", redraw);
  addEventListener("scroll", () => surface.fallsShort && redraw());
  addEventListener("keydown", (event) => {
    const way = presents && wayOf(event);
    if (!way) return;
    event.preventDefault();
    playground.activate("tour.key", way);
    redraw();
  });
  dark.addEventListener("change", redraw);
  holder.addEventListener("focusout", redraw);
  surface.canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    contextLost = true;
    playground.releaseGraphics();
  });
  surface.canvas.addEventListener("webglcontextrestored", () => {
    contextLost = false;
    redraw();
  });
  // A reader who stirs may soon open another lab. An embed seldom does, so it downloads only what it needs.
  for (const sign of embedded ? [] : signsOfReader) addEventListener(sign, fetchLabs, { once: true, capture: true });
  if (!embedded) return surface.page.addEventListener("click", (event) => event.detail > 0 && twins.focusPlayerAt(event));
  // A click on a figure must not take the keyboard from the host. One on a tour does, for its keys.
  surface.page.addEventListener("mousedown", (event) => presents || event.target instanceof HTMLInputElement || event.preventDefault());
  // A frame that is off the screen gets no animation frames, and it should be ready before it is seen.
  frame();
}
