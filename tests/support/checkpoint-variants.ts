// The tiny checkpoints with their rarer options, as folders that Transformers can load too.
import { checkpoint, recorded, safetensors } from "./checkpoints.ts";

export const texts = ["the film was good", "The FILM, the  Café and zork", "Zork zorks xzork _zork 猫zork (zork)ZORK", "a <new>  b<NEW>[MASK] [mask]", "the\tend <|endoftext|> cafe", "<|im_start|>I'LL 1000000\n\n<think>cafe\u0301 位置编码<|im_end|>"];

const asFiles = (values: object) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));

export const configured = (name: string, change: object) => ({ ...checkpoint(name), ...asFiles({ "config.json": { ...recorded.models[name].config, ...change } }) });

function withHead(name: string, without = "") {
  const shapes = Object.entries({ ...recorded.models[name].shapes, "lm_head.weight": [400, 24] }).filter(([tensor]) => tensor !== without);
  return { ...checkpoint(name), "model.safetensors": safetensors(Object.fromEntries(shapes)) };
}

// Qwen3's heads have 128 columns unless its config says otherwise, and here every projection has a bias.
function wideQwen3() {
  const widths = { 8: 128, 16: 256, 32: 512 };
  const shapes = Object.entries<number[]>(recorded.models.qwen3.shapes).map(([tensor, shape]) => [tensor, shape.map((size) => widths[size] ?? size)] as const);
  const biases = shapes.filter(([tensor]) => /self_attn.._proj/.test(tensor)).map(([tensor, shape]) => [tensor.replace("weight", "bias"), [shape[0]]]);
  return { ...configured("qwen3", { head_dim: undefined, attention_bias: true }), "model.safetensors": safetensors(Object.fromEntries([...shapes, ...biases])) };
}

const windowed = { use_sliding_window: true, sliding_window: 2 };

export const models = {
  "multi-label": configured("bert", { problem_type: "multi_label_classification" }),
  "partial rotation": configured("llama", { partial_rotary_factor: 0.5 }),
  "GPT-2 with its own head": withHead("gpt2"),
  "Llama with its own head": withHead("llama"),
  "GPT-2 with only a head": withHead("gpt2", "transformer.wte.weight"),
  "Llama with only a head": withHead("llama", "model.embed_tokens.weight"),
  "Qwen2 with Llama's keys for biases": configured("qwen2", { attention_bias: false, mlp_bias: true }),
  "Qwen2 with a window that is off": configured("qwen2", { sliding_window: 2, max_window_layers: 0 }),
  "Qwen2 with a window past its last layer": configured("qwen2", { ...windowed, max_window_layers: 2 }),
  "Qwen2 with a window of null": configured("qwen2", { ...windowed, sliding_window: null, max_window_layers: 0 }),
  "Qwen3 with a window in no listed layer": configured("qwen3", { ...windowed, max_window_layers: 0, layer_types: ["full_attention", "full_attention"] }),
  "Qwen3 with YaRN": configured("qwen3", { rope_scaling: { rope_type: "yarn", factor: 4, original_max_position_embeddings: 16 } }),
  "Qwen3 with a partial rotation": configured("qwen3", { partial_rotary_factor: 0.5 }),
  "Qwen3 with its own head": withHead("qwen3"),
  "Qwen3 with wide heads and biases": wideQwen3(),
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

const qwenSettings = {
  tokenizer_class: "Qwen2Tokenizer",
  added_tokens_decoder: Object.fromEntries(recorded.models.qwen3.tokenizer.added_tokens.map(({ id, ...entry }) => [id, entry])),
  bos_token: null,
  eos_token: "<|im_end|>",
  unk_token: null,
};
const qwenForms = {
  "qwen3, tokenizer.json": checkpoint("qwen3"),
  "qwen3, its class": older("qwen3", { "tokenizer_config.json": qwenSettings }),
  "qwen3, no class": older("qwen3", {}),
  "qwen3, another class": older("qwen3", { "tokenizer_config.json": { tokenizer_class: "GPT2Tokenizer" } }),
  "qwen2, another class": older("qwen2", { "tokenizer_config.json": { tokenizer_class: "GPT2Tokenizer" } }),
  "qwen2, space and ends": older("qwen2", { "tokenizer_config.json": { add_prefix_space: true, add_bos_token: true, add_eos_token: true } }),
};

export const tokenizers = {
  ...Object.fromEntries(["distilbert", "gpt2"].flatMap((name) => Object.entries(forms(name)).map(([form, files]) => [`${name}, ${form}`, files]))),
  ...qwenForms,
};
