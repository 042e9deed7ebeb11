// Answers the core's questions about files. The core cannot wait, so the first time it is told to ask again.
import type { FileInfo, Files, Problem } from "../api/core.ts";
import { Hub, HubProblem } from "./hub.ts";

const isRemote = (path: string) => /^https?:\/\//.test(path);

export class Sources implements Files {
  dropped: ReadonlyMap<string, Blob> = new Map();
  /** Settles when what the core last asked for has come. */
  fetching: Promise<void> | undefined;
  private readonly answers = new Map<string, FileInfo | Uint8Array | Problem | null>();
  private readonly hub = new Hub();

  find(path: string): FileInfo | Problem | null | undefined {
    if (isRemote(path)) return this.answer(path, () => this.hub.find(path));
    const file = this.dropped.get(path);
    return file ? { size: file.size, seekable: true } : null;
  }

  read(path: string, offset: number, count: number, until: number): Uint8Array | Problem | undefined {
    const piece = async () => new Uint8Array(await (this.dropped.get(path) ?? new Blob()).slice(offset, offset + count).arrayBuffer());
    const question = `${offset}+${count} ${path}`;
    const bytes = this.answer(question, isRemote(path) ? () => this.hub.read(path, offset, count, until) : piece);
    // A step that is taken again asks for whole files and headers again, but never for a piece of a long run.
    if (bytes && until > offset + count) this.answers.delete(question);
    return bytes;
  }

  /** Stops any download, and lets go of what has come. */
  cancel(): void {
    this.hub.cancel();
    this.answers.clear();
  }

  private answer<T extends FileInfo | Uint8Array | null>(question: string, fetch: () => Promise<T>): T | Problem | undefined {
    if (this.answers.has(question)) return this.answers.get(question) as T | Problem;
    this.fetching = fetch().then(
      (value) => void this.answers.set(question, value),
      (error: Error) => {
        if (error.name !== "AbortError") this.answers.set(question, { problem: error instanceof HubProblem ? error.problem : "unreadable", detail: error.message });
      },
    );
    return undefined;
  }
}
