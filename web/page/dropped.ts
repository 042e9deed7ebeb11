// Files that the user drops, picks or pastes. They stay in the browser, and only the workers read them.
import { make } from "./elements.ts";
import type { Playground } from "./module.ts";

type Named = [path: string, file: Blob];

/** See `tour_bytes` in src/base/limits.h. */
const longerThanAnyTour = 2 ** 18 + 1;
const configMark = " (config)";

/** The core sorts files by their names and reads them only later, so a config's name has to say what it is. */
async function telling([name, file]: Named): Promise<Named> {
  const isConfig = /^GGUF|"(model_type|n_heads|_class_name)"\s*:/.test(await file.slice(0, longerThanAnyTour).text().catch(() => ""));
  return [isConfig && !/config/i.test(name) ? name + configMark : name, file];
}

async function filesIn(folder: FileSystemDirectoryEntry, prefix = ""): Promise<Named[]> {
  const reader = folder.createReader();
  const found: Named[] = [];
  const next = () => new Promise<FileSystemEntry[]>((read, failed) => reader.readEntries(read, failed));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries) {
      if (entry.isFile) found.push([prefix + entry.name, await new Promise<File>((read, failed) => (entry as FileSystemFileEntry).file(read, failed))]);
      else if (!prefix && !entry.name.startsWith(".")) found.push(...(await filesIn(entry as FileSystemDirectoryEntry, `${entry.name}/`)));
    }
  }
  return found;
}

export class Dropped {
  /** By the name that the scene knows them under. A name is never used twice. */
  readonly files = new Map<string, Blob>();
  /** Called when the scene may have changed. */
  opened = (): void => undefined;
  private readonly names = new Set<string>();
  private readonly playground: () => Playground;

  /** `given` are those that came with the scene. */
  constructor(playground: () => Playground, given: Named[]) {
    this.playground = playground;
    for (const [path, file] of given) this.files.set(this.unused(path), file);
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => this.drop(event));
    addEventListener("paste", ({ target, clipboardData }) => {
      const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
      if (!typing && clipboardData && this.playground().takesPaste()) this.takeText(clipboardData.getData("text"), "");
    });
  }

  pick(key: string, folder: boolean): void {
    const input = make("input", { type: "file", webkitdirectory: folder });
    input.onchange = () => {
      const files = [...(input.files ?? [])];
      const top = files[0]?.webkitRelativePath.split("/")[0] ?? "";
      if (folder) this.takeFolder(top, files.map((file) => [file.webkitRelativePath.slice(top.length + 1), file]), key);
      else void this.takeChosen(files.map((file) => [file.name, file]), key);
    };
    input.click();
  }

  /** A field to paste into, since a phone has no other way. */
  paste(key: string, title: string, read: string, close: string): void {
    const field = make("textarea", { rows: 10, ariaLabel: title, autofocus: true });
    const onclick = () => this.takeText(field.value, key);
    const buttons = make("form", { method: "dialog" }, make("button", {}, close), make("button", { onclick }, read));
    const dialog = make("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, make("p", {}, title), field, buttons);
    document.body.append(dialog);
    dialog.showModal();
  }

  private async drop(event: DragEvent): Promise<void> {
    const files: Named[] = [...(event.dataTransfer?.files ?? [])].map((file) => [file.name, file]);
    if (files.length === 0) return;
    event.preventDefault();
    const entry = event.dataTransfer?.items[0]?.webkitGetAsEntry();
    if (entry?.isDirectory) this.takeFolder(entry.name, await filesIn(entry as FileSystemDirectoryEntry), "");
    else if (files.some(([name]) => name.endsWith(".safetensors")) && !this.playground().readsTensors()) this.takeFolder("model", files, "");
    else await this.takeChosen(files, "");
  }

  /** A tour is small and opens at once, so it is read here and not by a worker. */
  private async takeChosen(files: Named[], key: string): Promise<void> {
    const [only] = files;
    if (only && files.length === 1 && (key === "" || key === "tour")) {
      // One that cannot be read goes on to the workers, which say why.
      const bytes = await only[1].slice(0, longerThanAnyTour).arrayBuffer().catch(() => new ArrayBuffer());
      if (this.playground().takeTour(only[0], new Uint8Array(bytes), key === "tour")) return this.opened();
    }
    await this.takeFiles(files, key);
  }

  private unused(name: string): string {
    let free = name;
    for (let copy = 2; this.names.has(free); copy++) free = `${name} (${copy})`;
    this.names.add(free);
    return free;
  }

  private takeText(text: string, key: string): void {
    if (text.trim()) void this.takeFiles([["clipboard", new Blob([text])]], key);
  }

  private async takeFiles(files: Named[], key: string): Promise<void> {
    // A field for a config takes it under any name.
    const named = key === "" || key === "file" ? await Promise.all(files.map(telling)) : files;
    const isMisplaced = named.some(([name]) => name.endsWith(configMark));
    const names = named.map(([name, file]) => {
      const free = this.unused(name);
      this.files.set(free, file);
      return free;
    });
    if (names.length > 0) this.playground().takeFiles(names, false, isMisplaced ? "" : key);
    this.opened();
  }

  private takeFolder(name: string, files: Named[], key: string): void {
    const free = this.unused(name || "model");
    for (const [path, file] of files) this.files.set(`${free}/${path}`, file);
    this.playground().takeFiles([free], true, key);
    this.opened();
  }
}
