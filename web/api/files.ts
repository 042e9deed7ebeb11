// What the API's callers hand over as files.
import { WrongArgument, isBuffer, isList, isRecord } from "./arguments.ts";
import type { Disk, FileInfo, Files, Problem } from "./core.ts";
import type { Folder } from "./types.ts";

// JSON.stringify would write NaN as null, and a typed array as an object.
function plain(_: string, value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return Number(value);
  return isList(value) && !Array.isArray(value) ? Array.from(value) : value;
}

function jsonOf(value: unknown): string {
  const json = JSON.stringify(value, plain);
  // A list is read as a print-out, which has no quotes around them.
  return isList(value) ? json.replace(/"(NaN|-?Infinity)"/g, "$1") : json;
}

function bytesOf(name: string, contents: unknown): Uint8Array {
  if (contents instanceof Uint8Array) return contents;
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  try {
    if (isBuffer(contents)) return new Uint8Array(contents);
    if (isList(contents) || isRecord(contents)) return new TextEncoder().encode(jsonOf(contents));
  } catch {
    // It holds itself, or its buffer has been given away.
  }
  throw new WrongArgument(name, "contents", contents);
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
  file(name: string, contents: unknown): string {
    this.held.set(name, bytesOf(name, contents));
    return name;
  }

  optional(name: string, contents: unknown): string | undefined {
    return contents === undefined ? undefined : this.file(name, contents);
  }

  /** In a scene, one line that is no JSON or print-out is a path, as in a link. */
  pathOrFile(name: string, value: unknown): string | undefined {
    if (typeof value !== "string" || /\n|^\s*([[{]|tensor\(|array\()/.test(value)) return this.optional(name, value);
    if (value) this.paths.add(value);
    return value;
  }

  /** The same object keeps its revision, so the core need not load its model again. */
  folder(folder: Folder): { folder: string; revision: number } {
    if (typeof folder === "string") {
      this.paths.add(folder);
      return { folder, revision: ++this.count };
    }
    if (!isRecord(folder)) throw new WrongArgument("folder", "folder", folder);
    const revision = this.revisions.get(folder) ?? ++this.count;
    this.revisions.set(folder, revision);
    for (const [path, contents] of Object.entries(folder)) this.optional(`folder/${path}`, contents);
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
      const bytes = new Uint8Array(count);
      const file = this.disk.openSync(path, "r");
      try {
        return bytes.subarray(0, this.disk.readSync(file, bytes, 0, count, offset));
      } finally {
        this.disk.closeSync(file);
      }
    } catch (error) {
      return { problem: "unreadable", detail: String(error) };
    }
  }

  /** Only at or under a path that the caller named, so that no link or spec can reach the disk. */
  private sizeOnDisk(path: string): number | undefined {
    const isUnder = (named: string) => `${path}/`.startsWith(`${named}/`) && !path.slice(named.length).split(/[/\\]/).includes("..");
    if (![...this.paths].some(isUnder) || !this.disk?.existsSync(path)) return undefined;
    const status = this.disk.statSync(path);
    return status.isFile() ? status.size : undefined;
  }
}
