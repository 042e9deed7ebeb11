// The share dialog: tick boxes, a preview, and the snippets.
import { make } from "./elements.ts";
import type { Sharing } from "./module.ts";
import { type Snippets, snippets } from "./snippets.ts";

/** `hosted` is false for the single file, which has no frame or element beside it to point at. */
export function showSharing({ link, words, figures, closed, controls }: Sharing, hosted: boolean): void {
  const page = new URL(location.pathname, location.href);
  const kinds: (keyof Snippets)[] = hosted ? ["link", "element", "iframe"] : ["link"];
  const fields = kinds.map((kind) => [kind, make("textarea", { id: `share-${kind}`, readOnly: true, rows: kind === "link" ? 2 : 3 })] as const);
  const preview = make("div", { className: "preview" });
  const boxesOf = (items: [string, string][], checked: boolean) =>
    items.map(([value, title]) => ({ title, box: make("input", { type: "checkbox", defaultChecked: checked, value }) }));
  const choices = [
    { key: "figures" as const, boxes: [...boxesOf(figures, true), ...boxesOf(closed, false)] },
    { key: "controls" as const, boxes: boxesOf(controls, true) },
  ];

  /** An embed has just the figures that are ticked. A link is to the page as it is, until a tick is changed. */
  function chosenLink(embed: boolean): string {
    let chosen = embed ? link.replace(/&open=[^&]*/, "") : link;
    for (const { key, boxes } of choices) {
      if (boxes.every(({ box }) => box.checked === (embed || box.defaultChecked))) continue;
      const ticked = boxes.filter(({ box }) => box.checked).map(({ box }) => box.value);
      chosen = `${chosen.replace(new RegExp(`&${key}=[^&]*`), "")}&${key}=${ticked.join(",") || "none"}`;
    }
    return chosen;
  }

  function showSnippets(): void {
    for (const [kind, field] of fields) field.value = snippets(page, chosenLink(kind !== "link"), Math.max(preview.scrollHeight, 200))[kind];
  }

  async function showPreview(): Promise<void> {
    showSnippets();
    if (!hosted) return;
    await import(new URL("poslab-embed.js", page).href);
    const figure = preview.querySelector("pos-lab") ?? preview.appendChild(make("pos-lab", { title: words.preview }));
    figure.scene = Object.fromEntries(new URLSearchParams(chosenLink(true)));
    new ResizeObserver(showSnippets).observe(figure);
  }

  const copyButton = (field: HTMLTextAreaElement) => {
    const onclick = async () => {
      field.select();
      await navigator.clipboard?.writeText(field.value).then(() => (button.textContent = words.copied), () => undefined);
    };
    const button = make("button", { type: "button", onclick, onblur: () => (button.textContent = words.copy) }, words.copy);
    return button;
  };
  const local = page.protocol === "file:" || ["localhost", "127.0.0.1"].includes(page.hostname);
  const dialog = make(
    "dialog",
    { ariaLabel: words.title, onchange: showPreview, onclose: () => dialog.remove() },
    make("form", { method: "dialog" }, make("h2", {}, words.title), make("button", {}, words.close)),
    ...choices.filter(({ boxes }) => boxes.length > 0).map(({ key, boxes }) =>
      make("fieldset", {}, make("legend", {}, words[key]), ...boxes.map(({ box, title }) => make("label", {}, box, title))),
    ),
    ...(local ? [make("p", {}, words.local)] : []),
    ...fields.map(([kind, field]) => make("div", { className: "snippet" }, make("label", { htmlFor: field.id }, words[kind]), copyButton(field), field)),
    ...(hosted ? [make("h3", {}, words.preview), preview] : []),
  );
  document.body.append(dialog);
  dialog.showModal();
  void showPreview();
}
