// Tiny checkpoints with the weights that tests/models/record_tiny.py gave Transformers.
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";

export const recorded = JSON.parse(readFileSync("tests/fixtures/models.json", "utf8"));

export function weights(name, shape) {
  let state = crc32(name);
  const gain = Number(shape.length === 1 && name.endsWith("weight"));
  return Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => (((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 25) - 64) / 128 + gain);
}

const packers = {
  F32: (values) => values,
  F16: (values) => Float16Array.from(values),
  BF16: (values) => Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16),
};

/** `edit` may tamper with the header. */
export function safetensors(shapes, dtype = "F32", edit = undefined) {
  const header = { __metadata__: { format: "pt" } };
  let end = 0;
  const parts = Object.entries(shapes).map(([name, shape]) => {
    const bytes = Buffer.from(packers[dtype](weights(name, shape)).buffer);
    header[name] = { dtype, shape, data_offsets: [end, (end += bytes.length)] };
    return bytes;
  });
  edit?.(header);
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, ...parts]);
}

/** The files of a recorded model, by name. */
export function checkpoint(name, { dtype = "F32", shards = 1, extra = {} } = {}) {
  const { config, shapes, tokenizer } = recorded.models[name];
  const files = { "config.json": JSON.stringify(config), ...(tokenizer && { "tokenizer.json": JSON.stringify(tokenizer) }) };
  const entries = Object.entries({ ...extra, ...shapes });
  if (shards === 1) return { ...files, "model.safetensors": safetensors(Object.fromEntries(entries), dtype) };
  const weight_map = {};
  for (let shard = 0; shard < shards; shard++) {
    const [file, own] = [`model-0000${shard + 1}-of-0000${shards}.safetensors`, entries.filter((_, i) => i % shards === shard)];
    files[file] = safetensors(Object.fromEntries(own), dtype);
    for (const [tensor] of own) weight_map[tensor] = file;
  }
  return { ...files, "model.safetensors.index.json": JSON.stringify({ weight_map }) };
}

export function save(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) if (contents) writeFileSync(`${folder}/${name}`, contents);
  return folder;
}

export function filesOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(`${folder}/${name}`).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(`${folder}/${name}`)]));
}

export const flagsOf = (options) => Object.entries(options).map(([key, value]) => `--${key}=${value}`);
export const widestGap = (got, wanted) => wanted.reduce((widest, value, i) => Math.max(widest, Math.abs(got[i] - value)), 0);
