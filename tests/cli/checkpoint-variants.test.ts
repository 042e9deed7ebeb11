// A checkpoint matches Transformers, or is refused by name.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "poslab";
import { configured, models, older, texts, tokenizers } from "../support/checkpoint-variants.ts";
import { checkpoint, recorded, widestGap } from "../support/checkpoints.ts";

const lab = await load();
const wanted = JSON.parse(readFileSync("tests/fixtures/variants.json", "utf8"));
const pooled = (pooling: object, last = "Pooling") => ({
  ...checkpoint("bert-embedding"),
  "modules.json": ["Transformer", last].map((kind) => ({ type: `sentence_transformers.models.${kind}` })),
  "1_Pooling/config.json": pooling,
});

test("heads and rotations are those of Transformers", () => {
  for (const [name, files] of Object.entries(models)) {
    const { logits, top } = lab.run(files, recorded.ids);
    assert.ok(widestGap(logits, wanted.models[name].logits) < 1e-4, name);
    assert.ok(widestGap(top.map(({ probability }) => probability), wanted.models[name].probabilities ?? []) < 1e-4, name);
  }
});

test("added tokens and the older files' settings give Transformers' ids", () => {
  for (const [name, files] of Object.entries(tokenizers)) assert.deepEqual(texts.map((text) => lab.tokenize(files, text).ids), wanted.tokenizers[name], name);
});

test("one pooling reads the same in each of its spellings", () => {
  const embedding = (pooling: object) => lab.run(pooled(pooling), recorded.ids).embedding;
  const first = embedding({ pooling_mode: "cls" });
  assert.notDeepEqual(embedding({ pooling_mode_mean_tokens: true }), first);
  for (const form of [{ pooling_mode: ["cls"] }, { pooling_mode_cls_token: true, pooling_mode_mean_tokens: false }]) assert.deepEqual(embedding(form), first);
});

test("the rest is refused by name", () => {
  const refused = [
    [configured("llama", { is_causal: false }), /is_causal/],
    [configured("gpt2", { is_causal: false }), /is_causal/],
    [configured("bert", { is_causal: true }), /is_causal/],
    [configured("bert", { problem_type: "regression" }), /regression/],
    [configured("llama3", { partial_rotary_factor: 0.5 }), /partial_rotary_factor/],
    [configured("qwen2", { use_sliding_window: true, max_window_layers: 1 }), /use_sliding_window/],
    [configured("qwen3", { layer_types: ["full_attention", "sliding_attention"] }), /layer_types.*sliding_attention/],
    [configured("qwen3", { model_type: "qwen3_moe" }), /“qwen3_moe”/],
    [configured("qwen2", { model_type: "qwen2_5_vl" }), /“qwen2_5_vl”/],
    [configured("qwen2", { architectures: ["Qwen2ForRewardModel"] }), /Qwen2ForRewardModel/],
    [pooled({ pooling_mode_cls_token: true, pooling_mode_mean_tokens: true }), /cls_token \+ mean_tokens/],
    [pooled({ pooling_mode: ["mean", "max"] }), /mean \+ max/],
    [pooled({}, "LayerNorm"), /LayerNorm/],
    [older("bert", { "tokenizer_config.json": { tokenizer_class: "BertJapaneseTokenizer" } }), /BertJapaneseTokenizer/],
  ];
  for (const [files, cause] of refused) assert.throws(() => lab.run(files, "the film"), cause);
  assert.match(lab.inspect({ model_type: "llama", partial_rotary_factor: 0.5 }).notes.join(), /Llama ignores it/);
});
