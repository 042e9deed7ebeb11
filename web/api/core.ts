// Loads the headless module, in a page or in Node.
import create from "wasm:poslab-core";
import { type Fusable, fused } from "./fused.ts";
import type { Table } from "./types.ts";

export type Entries = [string, string][];
export type Outcome<T> = { value: T } | { error: string };

export interface FileInfo {
  size: number;
  seekable: boolean;
}

/** Told by the message error.source.PROBLEM. */
export interface Problem {
  problem: "unreadable" | "gated" | "no_model" | "no_size" | "network" | "busy" | "refused" | "changed";
  detail: string;
}

/** See `Files` in src/formats/files.h. Undefined means "not yet". */
export interface Files {
  find(path: string): FileInfo | Problem | null | undefined;
  read(path: string, offset: number, count: number, until: number): Uint8Array | Problem | undefined;
}

/** See src/runtime/progress.h. Returning false cancels the work. */
export interface Listener {
  progress(share: number): boolean;
  text(piece: string): boolean;
}

/** See src/runtime/context.h. It keeps its tables and its last model from call to call. */
export interface Context {
  run(command: string, entries: Entries, format: string, listener: Listener): Outcome<string>;
  table(entries: Entries): Outcome<Table>;
}

/** What src/apps/bindings/bindings.cpp binds. */
export interface Core extends Fusable {
  Context: new (files: Files) => Context;
  attention(entries: Entries, arrays: Record<string, ArrayLike<number | boolean> | undefined>): Outcome<Table>;
  nestedCall(lang: string): string;
  wrongArgument(name: string, wanted: string, given: string, lang: string): string;
}

export type Disk = typeof import("node:fs");

/** From its bytes, or else from `url`. */
export async function loadCore(wasmBinary: Uint8Array | undefined, url = ""): Promise<Core> {
  return fused((await create({ wasmBinary, locateFile: () => url })) as Core);
}

/** Node's file system, where there is one. */
export async function loadDisk(): Promise<Disk | undefined> {
  // Put together in a way that no minifier undoes, so that bundlers for the browser leave it alone.
  const name = ["node", "fs"].join(":");
  return globalThis.process?.versions?.node ? import(/* webpackIgnore: true */ /* @vite-ignore */ name).catch(() => undefined) : undefined;
}
