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
  figure.toggleAttribute("data-grabs", twin.grabs);
}

function sendValueOn(type: string) {
  return (element: HTMLInputElement | HTMLSelectElement, send: Send) =>
    element.addEventListener(type, (event) => {
      if (!(event as InputEvent).isComposing) send(element.value);
    });
}

const sendClick = (element: HTMLElement, send: Send) => element.addEventListener("click", () => send(""));
const plainText = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

const kinds: Record<Role, Kind> = {
  heading: kind("h1", {}, showLabel),
  text: kind("p", {}, showLabel),
  status: kind("p", { role: "status" }, showLabel),
  alert: kind("p", { role: "alert" }, showLabel),
  button: kind(
    "button",
    { type: "button" },
    (button, twin) => {
      showLabel(button, twin);
      button.setAttribute("aria-current", String(twin.on));
    },
    sendClick,
  ),
  checkbox: kind(
    "input",
    { type: "checkbox" },
    (box, twin) => {
      box.checked = twin.on;
      box.setAttribute("aria-label", twin.label);
    },
    sendClick,
  ),
  slider: kind(
    "input",
    { type: "range", min: "0", max: "50" },
    (slider, twin) => {
      slider.value = twin.value;
      slider.setAttribute("aria-label", twin.label);
      slider.setAttribute("aria-valuetext", twin.hint);
    },
    sendValueOn("input"),
  ),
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
    (plot, send) =>
      plot.addEventListener("keydown", (event) => {
        if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        send(event.shiftKey ? `${event.key} Shift` : event.key);
      }),
  ),
};

export class Twins {
  private readonly shown = new Map<string, { element: HTMLElement; state: string }>();
  private readonly holder: HTMLElement;
  private readonly activate: (id: string, value: string) => void;

  constructor(holder: HTMLElement, activate: (id: string, value: string) => void) {
    this.holder = holder;
    this.activate = activate;
    holder.addEventListener("keydown", (event) => event.key === "Escape" && activate("escape", ""));
  }

  update(twins: Twin[]): void {
    const wanted = new Map(twins.map((twin) => [`${twin.role} ${twin.id}`, twin]));
    for (const [key, { element }] of this.shown) {
      if (wanted.has(key)) continue;
      // The keyboard goes back to what came before, such as the button of a menu that has closed.
      const { previousElementSibling: before } = element;
      if (element === document.activeElement && before instanceof HTMLElement) before.focus({ preventScroll: true });
      element.remove();
      this.shown.delete(key);
    }
    // Elements that are in order stay put, since moving one would take its focus away.
    let next = this.holder.firstChild;
    for (const [key, twin] of wanted) {
      const element = this.refreshed(key, twin);
      if (element === next) next = element.nextSibling;
      else this.holder.insertBefore(element, next);
    }
  }

  private refreshed(key: string, twin: Twin): HTMLElement {
    const entry = this.shown.get(key) ?? { element: kinds[twin.role].create((value) => this.activate(twin.id, value)), state: "" };
    this.shown.set(key, entry);
    const { element } = entry;
    const state = JSON.stringify([twin, document.activeElement === element]);
    if (state === entry.state) return element;
    entry.state = state;
    const [left, top, width, height] = twin.area.map((length) => `${length}px`);
    Object.assign(element.style, { left, top, width, height });
    element.dataset.id = twin.id;
    kinds[twin.role].update(element, twin);
    return element;
  }
}
