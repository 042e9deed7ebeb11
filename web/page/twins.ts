// Keeps an HTML element over each thing that the canvas draws: for text input, the keyboard and screen readers.
import type { Role, Twin } from "./module.ts";

type Send = (value: string) => void;

interface Kind {
  create(send: Send): HTMLElement;
  update(element: HTMLElement, twin: Twin): void;
}

function kind<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string>,
  update: (element: HTMLElementTagNameMap[K], twin: Twin) => void,
  listen?: (element: HTMLElementTagNameMap[K], send: Send) => void,
): Kind {
  const create = (send: Send) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    listen?.(element, send);
    return element;
  };
  return { create, update: update as Kind["update"] };
}

function showLabel(element: HTMLElement, twin: Twin): void {
  if (element.textContent !== twin.label) element.textContent = twin.label;
}

function showField(input: HTMLInputElement, twin: Twin): void {
  // While the user types, the field is ahead of the scene.
  if (document.activeElement !== input) input.value = twin.value;
  input.placeholder = twin.hint;
  input.setAttribute("aria-label", twin.label);
  input.setAttribute("aria-invalid", String(twin.on));
}

function showFigure(figure: HTMLElement, twin: Twin): void {
  figure.setAttribute("aria-label", [twin.label, twin.hint, twin.value].join(" ").trim());
  figure.toggleAttribute("data-zooms", twin.on);
}

function sendValueOn(type: string) {
  return (element: HTMLInputElement | HTMLSelectElement, send: Send) =>
    element.addEventListener(type, (event) => {
      if (!(event as InputEvent).isComposing) send(element.value);
    });
}

function showSlider(slider: HTMLInputElement, twin: Twin): void {
  slider.max = String(twin.steps);
  slider.value = twin.value;
  slider.setAttribute("aria-label", twin.label);
  slider.setAttribute("aria-valuetext", twin.hint);
}

function showButton(state: string) {
  return (button: HTMLElement, twin: Twin) => {
    showLabel(button, twin);
    button.setAttribute(state, String(twin.on));
  };
}

/** By the names that `Widgets::key` gives them. */
function sendKeys(element: HTMLElement, send: Send): void {
  element.addEventListener("keydown", (event) => {
    const arrow = event.key.startsWith("Arrow");
    const name = event.key === " " ? "Space" : event.key;
    // A button turns Space and Enter into a click.
    const presses = (name === "Space" || name === "Enter") && !(element instanceof HTMLButtonElement);
    if (!(arrow || presses) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (arrow || !event.repeat) send(arrow && event.shiftKey ? `${name} Shift` : name);
  });
}

const sendClick = (element: HTMLElement, send: Send) => element.addEventListener("click", () => send(""));
const plainText = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

const kinds: Record<Role, Kind> = {
  heading: kind("h1", {}, showLabel),
  subheading: kind("h2", { tabindex: "-1" }, showLabel),
  text: kind("p", {}, showLabel),
  status: kind("p", { role: "status" }, showLabel),
  alert: kind("p", { role: "alert" }, showLabel),
  button: kind("button", { type: "button" }, showButton("aria-current"), sendClick),
  opener: kind("button", { type: "button" }, showButton("aria-expanded"), sendClick),
  play: kind("button", { type: "button", "data-player": "" }, showLabel, (button, send) => {
    sendClick(button, send);
    sendKeys(button, send);
  }),
  scrubber: kind("input", { type: "range", "data-player": "" }, showSlider, (scrubber, send) => {
    sendValueOn("input")(scrubber, send);
    sendKeys(scrubber, send);
  }),
  handle: kind("div", { "aria-hidden": "true" }, (handle, twin) => handle.toggleAttribute("data-grabs", twin.grabs)),
  checkbox: kind(
    "input",
    { type: "checkbox" },
    (box, twin) => {
      box.checked = twin.on;
      box.setAttribute("aria-label", twin.label);
    },
    sendClick,
  ),
  slider: kind("input", { type: "range" }, showSlider, (slider, send) => {
    sendValueOn("input")(slider, send);
    sendKeys(slider, send);
  }),
  select: kind(
    "select",
    {},
    (select, twin) => {
      if ([...select.options].map((option) => option.text).join() !== twin.options.join()) {
        select.replaceChildren(...twin.options.map((text, i) => new Option(text, String(i))));
      }
      select.value = twin.value;
      select.setAttribute("aria-label", twin.label);
    },
    sendValueOn("change"),
  ),
  field: kind("input", plainText, showField, (input, send) => {
    for (const type of ["input", "compositionend"]) sendValueOn(type)(input, send);
  }),
  number: kind("input", { ...plainText, inputmode: "decimal" }, showField, sendValueOn("change")),
  progress: kind("div", { role: "progressbar" }, (bar, twin) => {
    bar.setAttribute("aria-label", twin.label);
    bar.setAttribute("aria-valuenow", twin.value);
  }),
  figure: kind("div", { role: "img" }, showFigure),
  // "application" makes a screen reader pass the arrow keys on. It then reads the cell that they reach.
  plot: kind(
    "div",
    { role: "application", tabindex: "0", "aria-live": "polite" },
    (plot, twin) => {
      showFigure(plot, twin);
      plot.textContent = document.activeElement === plot ? twin.value : "";
    },
    sendKeys,
  ),
};

export class Twins {
  private readonly shown = new Map<string, { element: HTMLElement; state: string }>();
  private readonly holder: HTMLElement;
  private readonly activate: (id: string, value: string) => void;

  constructor(holder: HTMLElement, activate: (id: string, value: string) => void) {
    this.holder = holder;
    this.activate = activate;
    addEventListener("keydown", (event) => event.key === "Escape" && activate("escape", ""));
    addEventListener("keydown", (event) => this.moveInMenu(event), { capture: true });
  }

  /** Up and Down go round an open menu, however it was opened. */
  private moveInMenu(event: KeyboardEvent): void {
    const items = [...this.holder.querySelectorAll<HTMLElement>('[data-id^="menu."]')];
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!way || items.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const present = items.findIndex((item) => item === document.activeElement);
    items.at(present < 0 ? Math.min(way, 0) : (present + way) % items.length)?.focus();
  }

  /** Gives the keys to the part of a player that lies under a click, so that Space pauses it. */
  focusPlayerAt({ clientX, clientY }: MouseEvent): void {
    for (const element of this.holder.querySelectorAll<HTMLElement>("[data-player]")) {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      if (clientX >= left && clientX < right && clientY >= top && clientY < bottom) element.focus({ preventScroll: true });
    }
  }

  update(twins: Twin[], playing: boolean): void {
    const wanted = new Map(twins.map((twin) => [`${twin.role} ${twin.id}`, twin]));
    for (const [key, { element }] of this.shown) {
      if (wanted.has(key)) continue;
      // The keyboard goes back to what came before, such as the button of a menu that has closed.
      const { previousElementSibling: before } = element;
      if (element === document.activeElement && before instanceof HTMLElement) before.focus({ preventScroll: true });
      element.remove();
      this.shown.delete(key);
    }
    // Elements that are in order stay put, and so does the one with the focus, since a move would take that away.
    let next = this.holder.firstChild;
    const active = document.activeElement;
    for (const [key, twin] of wanted) {
      const element = this.refreshed(key, twin, playing, active);
      if (element === next || element === active) next = element.nextSibling;
      else this.holder.insertBefore(element, next);
    }
  }

  private refreshed(key: string, twin: Twin, playing: boolean, active: Element | null): HTMLElement {
    const entry = this.shown.get(key) ?? { element: kinds[twin.role].create((value) => this.activate(twin.id, value)), state: "" };
    this.shown.set(key, entry);
    const { element } = entry;
    const focused = active === element;
    // What a screen reader would say again at every step waits for the end of a play.
    const hushed = playing && entry.state !== "" && (twin.role === "status" || (focused && twin.role !== "play"));
    const state = JSON.stringify([twin, focused, hushed]);
    if (state === entry.state) return element;
    entry.state = state;
    const [left, top, width, height] = twin.area.map((length) => `${length}px`);
    Object.assign(element.style, { left, top, width, height });
    element.dataset.id = twin.id;
    if (!hushed) kinds[twin.role].update(element, twin);
    return element;
  }
}
