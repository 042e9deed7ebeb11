// Callers may have no types. Values are checked here only for their kind, and the core judges the rest.
import type { Entries } from "./core.ts";

/** Told by the message argument.WANTED. */
type Wanted = "text" | "object" | "setting" | "numbers" | "input" | "contents" | "folder" | "function";

const tagOf = (value: unknown) => Object.prototype.toString.call(value).slice("[object ".length, -1);

export class WrongArgument extends Error {
  readonly argument: string;
  readonly wanted: Wanted;
  readonly given: string;

  constructor(argument: string, wanted: Wanted, value: unknown) {
    super(argument);
    this.argument = argument;
    this.wanted = wanted;
    this.given = typeof value === "string" ? `"${value}"` : Object(value) === value ? tagOf(value) : String(value);
  }
}

/** Not a Map, a Promise or a File, whose contents are no properties. */
export const isRecord = (value: unknown) => tagOf(value) === "Object";
export const isBuffer = (value: unknown): value is ArrayBuffer => tagOf(value).endsWith("ArrayBuffer");
export const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
const isNumeric = (value: unknown) => typeof value === "number" || typeof value === "boolean" || typeof value === "bigint";

export function text(name: string, value: unknown): string {
  if (typeof value !== "string") throw new WrongArgument(name, "text", value);
  return value;
}

export function record<T extends object>(name: string, value: T): T {
  if (!isRecord(value)) throw new WrongArgument(name, "object", value);
  return value;
}

export function callback<T>(name: string, value: T | undefined): T | undefined {
  if (value !== undefined && typeof value !== "function") throw new WrongArgument(name, "function", value);
  return value;
}

export function numbers(name: string, values: ArrayLike<unknown> = []): Float32Array {
  return values instanceof Float32Array ? values : Float32Array.from(numeric(name, values), Number);
}

/** Rows of equal length, or the same numbers in one list. In double, since a float32 cannot hold every position. */
export function flattened(name: string, values: ArrayLike<unknown>): Float64Array {
  const rows = Array.isArray(values) && values.every((row) => isList(row) && row.length === values[0].length) ? values : undefined;
  return Float64Array.from(numeric(name, rows?.flatMap((row) => Array.from(row)) ?? values), Number);
}

function numeric(name: string, values: ArrayLike<unknown>): ArrayLike<unknown> {
  const isArrayLike = typeof values === "object" && Number.isInteger(values?.length);
  // Unlike `every`, this stops at a hole.
  if (!isArrayLike || Array.prototype.findIndex.call(values, (value) => !isNumeric(value)) >= 0) throw new WrongArgument(name, "numbers", values);
  return values;
}

function setting(name: string, value: unknown): string {
  if (typeof value !== "string" && !isNumeric(value)) throw new WrongArgument(name, "setting", value);
  return String(value);
}

function listed(key: string, items: ArrayLike<unknown>): string {
  const joined = Array.from(items, (item, i) => setting(`${key}[${i}]`, item)).join(key === "compare" ? ";" : ",");
  // A key that holds one number would read [10, 512] as 10,512.
  return /^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(joined) && items.length > 1 ? joined.replaceAll(",", ", ") : joined;
}

export function entriesOf(settings: object): Entries {
  const written = (key: string, value: unknown) => (isList(value) ? listed(key, value) : setting(key, value));
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, written(key, value)]);
}
