// What the API's callers hand over as files.
import type { FileInfo, Files, Problem } from "./core.ts";
import type { Contents, Folder } from "./types.ts";

type Disk = typeof import("node:fs");

function bytesOf(contents: Contents): Uint8Array {
  if (contents instanceof Uint8Array) return contents;
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  const plain = (_: string, value: unknown) => (ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value);
  return new TextEncoder().encode(typeof contents === "string" ? contents : JSON.stringify(contents, plain));
}

export class GivenFiles implements Files {
  private readonly held = new Map<string, Uint8Array>();
  private readonly revisions = new WeakMap<object, number>();
  private readonly paths = new Set<string>();
  private count = 0;
  private readonly disk: Disk | undefined;

  constructor(disk: Disk | undefined) {
    this.disk = disk;
  }

  /** Returns the name that the core can read it under, until `release`. */
  file(name: string, contents: Contents | undefined): string | undefined {
    if (contents === undefined) return undefined;
    this.held.set(name, bytesOf(contents));
    return name;
  }

  /** The same object keeps its revision, so the core need not load its model again. */
  folder(folder: Folder): { folder: string; revision: number } {
    if (typeof folder === "string") {
      this.paths.add(folder);
      return { folder, revision: ++this.count };
    }
    const revision = this.revisions.get(folder) ?? ++this.count;
    this.revisions.set(folder, revision);
    for (const [path, contents] of Object.entries(folder)) this.file(`folder/${path}`, contents);
    return { folder: "folder", revision };
  }

  release(): void {
    this.held.clear();
    this.paths.clear();
  }

  find(path: string): FileInfo | null {
    const size = this.held.get(path)?.length ?? this.sizeOnDisk(path);
    return size === undefined ? null : { size, seekable: true };
  }

  read(path: string, offset: number, count: number): Uint8Array | Problem {
    const held = this.held.get(path);
    if (held || !this.disk) return held?.subarray(offset, offset + count) ?? new Uint8Array();
    try {
      const file = this.disk.openSync(path, "r");
      const bytes = new Uint8Array(count);
      const read = this.disk.readSync(file, bytes, 0, count, offset);
      this.disk.closeSync(file);
      return bytes.subarray(0, read);
    } catch (error) {
      return { problem: "unreadable", detail: String(error) };
    }
  }

  /** Only within a folder that the caller named, so that no scene or spec can reach the disk. */
  private sizeOnDisk(path: string): number | undefined {
    if (![...this.paths].some((folder) => path.startsWith(`${folder}/`)) || !this.disk?.existsSync(path)) return undefined;
    return this.disk.statSync(path).size;
  }
}
