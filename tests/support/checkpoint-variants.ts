// The tiny checkpoints with their rarer options, as folders that Transformers can load too.
import { checkpoint, recorded, safetensors } from "./checkpoints.ts";

export const texts = ["the film was good", "The FILM, the  Café and zork", "Zork zorks xzork _zork 猫zork (zork)ZORK", "a <new>  b<NEW>[MASK] [mask]", "the\tend <|endoftext|> cafe"];

const asFiles = (values: object) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));

export const configured = (name: string, change: object) => ({ ...checkpoint(name), ...asFiles({ "config.json": { ...recorded.models[name].config, ...change } }) });

function withHead(name: string, without = "") {
  const shapes = Object.entries({ ...recorded.models[name].shapes, "lm_head.weight": [400, 24] }).filter(([tensor]) => tensor !== without);
  return { ...checkpoint(name), "model.safetensors": safetensors(Object.fromEntries(shapes)) };
}

export const models = {
  "multi-label": configured("bert", { problem_type: "multi_label_classification" }),
  "partial rotation": configured("llama", { partial_rotary_factor: 0.5 }),
  "GPT-2 with its own head": withHead("gpt2"),
  "Llama with its own head": withHead("llama"),
  "GPT-2 with only a head": withHead("gpt2", "transformer.wte.weight"),
  "Llama with only a head": withHead("llama", "model.embed_tokens.weight"),
};

const token = (content: string, options = {}) => ({ content, single_word: false, lstrip: false, rstrip: false, normalized: true, special: false, ...options });
const added = [token("Zork", { single_word: true }), token("<new>", { normalized: false, lstrip: true, rstrip: true }), token("CAFÉ"), token("the end")];
const sizeOf = (name: string) => Object.keys(recorded.models[name].tokenizer.model.vocab).length;
const numbered = (name: string) => added.map((entry, i) => ({ id: sizeOf(name) + i, ...entry }));

// With room in the model for added tokens, whose weights `tokenize` never reads.
function roomy(name: string) {
  const shapes = Object.entries(recorded.models[name].shapes).map(([tensor, shape]) => [tensor, shape[0] === 400 ? [420, 24] : shape]);
  return { "config.json": configured(name, { vocab_size: 420 })["config.json"], "model.safetensors": safetensors(Object.fromEntries(shapes)) };
}

function whole(name: string) {
  const { tokenizer } = recorded.models[name];
  return { ...roomy(name), ...asFiles({ "tokenizer.json": { ...tokenizer, added_tokens: [...tokenizer.added_tokens, ...numbered(name)] } }) };
}

export function older(name: string, settings: object) {
  const { vocab, merges } = recorded.models[name].tokenizer.model;
  const files = merges
    ? { "vocab.json": JSON.stringify(vocab), "merges.txt": `#version: 0.2\n${merges.map((pair) => pair.join(" ")).join("\n")}\n` }
    : { "vocab.txt": Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]).join("\n") };
  return { ...roomy(name), ...files, ...asFiles(settings) };
}

const forms = (name: string) => ({
  "tokenizer.json": whole(name),
  "added_tokens.json": older(name, {
    "added_tokens.json": { "<new>": sizeOf(name) + 1, Zork: sizeOf(name) },
    "special_tokens_map.json": { pad_token: "<new>", additional_special_tokens: ["ZORK"] },
  }),
  added_tokens_decoder: older(name, {
    "tokenizer_config.json": { added_tokens_decoder: Object.fromEntries(numbered(name).map(({ id, ...entry }) => [id, entry])) },
    "added_tokens.json": { film: sizeOf(name) },
  }),
  "space and ends": older(name, { "tokenizer_config.json": { add_prefix_space: true, add_bos_token: true, add_eos_token: true, do_lower_case: false } }),
  "other names": older(name, { "tokenizer_config.json": { add_bos_token: true, bos_token: "<new>", cls_token: "[MASK]", unk_token: "[PAD]" } }),
});

export const tokenizers = Object.fromEntries(["distilbert", "gpt2"].flatMap((name) => Object.entries(forms(name)).map(([form, files]) => [`${name}, ${form}`, files])));
