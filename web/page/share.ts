// The share dialog: tick boxes, a preview, and the snippets.
import type { PosLabElement } from "../embed/element.ts";
import { make } from "./elements.ts";
import { missingFileText } from "./failure.ts";
import type { Sharing } from "./module.ts";
import { type Snippets, snippets, withKey } from "./snippets.ts";

/** The dialog chooses these, and the preview all others. */
const ownKeys = ["v", "theme", "open", "figures", "controls"];

const sceneIn = (link: string) => Object.fromEntries(new URLSearchParams(link));

/** `hosted` is false for the single file, which has no frame or element beside it to point at. */
export function showSharing({ link, words, figures, closed, controls }: Sharing, hosted: boolean): void {
  const page = new URL(location.pathname, location.href);
  const kinds: (keyof Snippets)[] = hosted ? ["link", "element", "iframe"] : ["link"];
  const fields = kinds.map((kind) => [kind, make("textarea", { id: `share-${kind}`, readOnly: true, rows: kind === "link" ? 2 : 3, placeholder: "…" })] as const);
  const preview = make("pos-lab", { title: words.preview, onchange: followPreview });
  // Unseen, they measure the figure in a phone's column and in a wide one.
  const [narrow, wide] = [make("pos-lab", {}), make("pos-lab", {})];
  const theme = make("select", { onchange: showChoice }, ...(["auto", "light", "dark"] as const).map((name) => new Option(words[name], name === "auto" ? "" : name)));
  // Not unasked, since a strict policy refuses inline styles.
  const fitted = make("input", { type: "checkbox", onchange: showSnippets });
  const boxesOf = (items: [string, string][], named = "all") =>
    items.map(([value, title]) => {
      const defaultChecked = named === "all" || named.split(/[,.]/).includes(value);
      return { title, box: make("input", { type: "checkbox", defaultChecked, value, onchange: showChoice }) };
    });
  const figureBoxes = [...boxesOf(figures, sceneIn(link).figures), ...boxesOf(closed, "none")];
  const choices = [
    { key: "figures" as const, boxes: figureBoxes },
    { key: "controls" as const, boxes: boxesOf(controls, sceneIn(link).controls) },
  ];

  /** An embed has just the figures that are ticked. A link is to the page as it is, until a tick is changed. */
  function chosenLink(embed: boolean): string {
    let chosen = withKey(embed ? withKey(link, "open") : link, "theme", theme.value || undefined);
    for (const { key, boxes } of choices) {
      const showsAll = embed && !sceneIn(link)[key];
      if (boxes.every(({ box }) => box.checked === (showsAll || box.defaultChecked))) continue;
      const ticked = boxes.filter(({ box }) => box.checked).map(({ box }) => box.value);
      chosen = withKey(chosen, key, ticked.join(",") || "none");
    }
    return chosen;
  }

  function showSnippets(): void {
    const least = Math.max(wide.offsetHeight, 200);
    const height = Math.max(narrow.offsetHeight, least);
    for (const [kind, field] of fields) {
      // A frame's snippet waits for its height.
      const isKnown = kind !== "iframe" || (narrow.drawn && wide.drawn);
      field.value = isKnown ? snippets(page, chosenLink(kind !== "link"), height, fitted.checked ? least : height)[kind] : "";
    }
  }

  function showIn(...elements: PosLabElement[]): void {
    showSnippets();
    if (customElements.get("pos-lab")) for (const element of elements) element.scene = sceneIn(chosenLink(true));
  }

  function showChoice(): void {
    // The last figure cannot be taken away.
    const ticked = figureBoxes.filter(({ box }) => box.checked);
    for (const { box } of figureBoxes) box.disabled = box.checked && ticked.length === 1;
    showIn(preview, narrow, wide);
  }

  function followPreview(): void {
    const [before, now] = [sceneIn(link), preview.scene];
    const changed = Object.keys({ ...before, ...now }).filter((key) => !ownKeys.includes(key) && before[key] !== now[key]);
    for (const key of changed) link = withKey(link, key, now[key]);
    if (changed.length > 0) showIn(narrow, wide);
  }

  const copyButton = (field: HTMLTextAreaElement) => {
    const onclick = async () => {
      if (!field.value) return;
      field.select();
      await navigator.clipboard?.writeText(field.value).then(() => (button.textContent = words.copied), () => undefined);
    };
    const button = make("button", { type: "button", onclick, onblur: () => (button.textContent = words.copy) }, words.copy);
    return button;
  };
  const local = page.protocol === "file:" || ["localhost", "127.0.0.1"].includes(page.hostname);
  const dialog = make(
    "dialog",
    { ariaLabel: words.title, onclose: () => dialog.remove() },
    make("form", { method: "dialog" }, make("h2", {}, words.title), make("button", {}, words.close)),
    ...choices.filter(({ boxes }) => boxes.length > 0).map(({ key, boxes }) =>
      make("fieldset", {}, make("legend", {}, words[key]), ...boxes.map(({ box, title }) => make("label", {}, box, title))),
    ),
    make("p", {}, make("label", {}, `${words.theme} `, theme)),
    ...(local ? [make("p", {}, words.local)] : []),
    ...fields.map(([kind, field]) => make("div", { className: "snippet" }, make("label", { htmlFor: field.id }, words[kind]), copyButton(field), field)),
    ...(hosted ? [make("label", {}, fitted, words.fitted), make("h3", {}, words.preview), preview, make("div", { className: "gauges", inert: true }, narrow, wide)] : []),
  );
  document.body.append(dialog);
  dialog.showModal();
  showChoice();
  if (!hosted) return;
  const observer = new ResizeObserver(showSnippets);
  for (const gauge of [narrow, wide]) observer.observe(gauge);
  const loader = "poslab-embed.js";
  if (!customElements.get("pos-lab")) import(new URL(loader, page).href).then(showChoice, () => preview.append(missingFileText(loader)));
}
