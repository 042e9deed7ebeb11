import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { load } from "poslab";
import { checkpoint, flagsOf, recorded, safetensors, save, weights, widestGap } from "../support/checkpoints.ts";
import { json, poslab } from "../support/cli.ts";

const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => rmSync(scratch, { recursive: true }));
const saved = (files) => save(mkdtempSync(`${scratch}/Model-`), files);
const lab = await load();
const ids = `--ids=${recorded.ids}`;

test("every architecture and operation gives Transformers' output, natively and as WebAssembly", () => {
  for (const [name, { cases, previous }] of Object.entries(recorded.models)) {
    const files = checkpoint(name);
    const folder = saved(files);
    for (const { options, output } of cases) {
      for (const { logits, embedding } of [json("run", folder, ids, ...flagsOf(options)), lab.run(files, recorded.ids, options)]) {
        assert.ok(widestGap(logits ?? embedding, output) < 1e-4, `${name} ${JSON.stringify(options)}`);
      }
    }
    const heads = lab.run(folder, recorded.ids, { rank: true }).heads;
    assert.deepEqual(heads, heads.toSorted((a, b) => b.weight - a.weight));
    for (const { layer, head, offset, weight } of heads) assert.ok(offset === -1 ? Math.abs(weight - previous[layer][head]) < 1e-5 : weight > previous[layer][head]);
  }
});

test("F16, BF16 and shards read as F32 does", () => {
  for (const name of ["gpt2", "llama3"]) {
    for (const form of [{ dtype: "F16" }, { dtype: "BF16", shards: 3 }]) {
      assert.ok(widestGap(json("run", saved(checkpoint(name, form)), ids).logits, recorded.models[name].cases[0].output) < 1e-4);
    }
  }
});

test("token ids are those of the tokenizers package, also from the older files", () => {
  for (const [name, { tokenizer, encoded }] of Object.entries(recorded.models)) {
    if (!tokenizer) continue;
    const { vocab, merges } = tokenizer.model;
    const { "tokenizer.json": whole, ...bare } = checkpoint(name);
    const forms = [{ "tokenizer.json": whole }];
    const words = Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]);
    if (!merges) forms.push({ "vocab.txt": words.join("\r\n"), "tokenizer_config.json": { do_lower_case: tokenizer.normalizer.lowercase } });
    if (name === "gpt2" || name.startsWith("qwen")) forms.push({ "vocab.json": vocab, "merges.txt": `#version: 0.2\n${merges.map((pair) => pair.join(" ")).join("\n")}\n` });
    for (const files of forms.map((form) => ({ ...bare, ...form }))) {
      assert.deepEqual(recorded.texts.map((text) => lab.tokenize(files, text).ids), encoded, name);
    }
  }
});

test("the lab shows that a classifier without positions cannot tell a reordering", () => {
  const { measures, figures } = json("show", "models", "--folder", saved(checkpoint("distilbert")));
  assert.ok(measures.apart_before > 1e-3 && measures.apart_after < 1e-5);
  for (const row of figures.find(({ id }) => id === "attention.1").values) assert.ok(Math.abs(row.reduce((a, b) => a + b) - 1) < 1e-5);
});

test("the picture's arcs are the chosen head's weights, before and after the operation", () => {
  const { figures } = json("show", "models", "--folder", saved(checkpoint("distilbert")), "--layer", "1", "--head", "2", "--query", "3");
  const { marks } = figures.find(({ id }) => id === "picture");
  for (const stage of [0, 1]) {
    const arcs = marks.filter(({ id }) => id?.startsWith(`arc.${stage}.`));
    const row = figures.find(({ id }) => id === `attention.${stage}`).values[3];
    assert.deepEqual(arcs.map(({ values }) => values[0]), row.slice(0, 12));
  }
});

test("each family's position table is read, and works in other labs and commands", () => {
  const families = {
    gpt2: ["wpe.weight", [20, 8], 0],
    bert: ["bert.embeddings.position_embeddings.weight", [20, 8], 0],
    roberta: ["roberta.embeddings.position_embeddings.weight", [22, 8], 2],
    whisper: ["model.decoder.embed_positions.weight", [20, 8], 0],
    vit: ["vit.embeddings.position_embeddings", [1, 17, 8], 1],
  };
  for (const [family, [tensor, shape, skipped]] of Object.entries(families)) {
    const folder = saved({ "config.json": JSON.stringify({ model_type: family }), "model.safetensors": safetensors({ other: [3], [tensor]: shape }) });
    const wanted = [...weights(tensor, shape).subarray(8 * skipped)];
    for (const lang of ["en", "zh"]) {
      const { figures } = json("show", "models", "--folder", folder, "--view", "table", "--lang", lang);
      assert.deepEqual(figures.find(({ id }) => id === "table").values.flat(), wanted);
      assert.equal(figures.find(({ id }) => id === "grid")?.values.length, family === "vit" ? 4 : undefined);
    }
    assert.deepEqual(json("table", `table("folder=${folder}")`, "--length=16", "--dim=8").data, wanted.slice(0, 128));
    assert.equal(json("check", `table("folder=${folder}")`, "--length=16", "--dim=8").properties.extends.holds, false);
  }
  const bias = "encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight";
  const t5 = saved({ "config.json": '{"model_type": "t5"}', "model.safetensors": safetensors({ [bias]: [32, 2] }) });
  const [{ x, y }] = json("show", "models", "--folder", t5, "--view", "table", "--head", "1").figures[1].series;
  assert.deepEqual([y[x.indexOf(-3)], y[x.indexOf(1)]], [weights(bias, [32, 2])[2 * 3 + 1], weights(bias, [32, 2])[2 * 17 + 1]]);
});

test("a model that cannot be run is refused, with the cause", () => {
  const good = checkpoint("gpt2");
  const { config, shapes, tokenizer } = recorded.models.gpt2;
  const configured = (change) => ({ "config.json": JSON.stringify({ ...config, ...change }) });
  const tampered = (edit) => ({ "model.safetensors": safetensors(shapes, "F32", edit) });
  const wpe = "transformer.wpe.weight";
  const faults = [
    [configured({ model_type: "mamba" }), /architecture “mamba”/],
    [configured({ architectures: ["GPT2ForTokenClassification"] }), /GPT2ForTokenClassification/],
    [configured({ activation_function: "mish" }), /mish/],
    [configured({ n_embd: 60000, n_layer: 200 }), /too large/],
    [configured({ n_positions: 65 }), /wpe.weight” has the shape 64 × 24, but the config calls for 65 × 24/],
    [{ "model.safetensors": undefined, "pytorch_model.bin": "x" }, /pickle/],
    [{ "model.safetensors": "PK\x03\x04 and so on" }, /pickle/],
    [{ "model.safetensors": undefined }, /no model.safetensors/],
    [{ "model.safetensors": "version https://git-lfs.github.com/spec/v1" }, /git lfs pull/],
    [{ "model.safetensors": Buffer.alloc(40, 0x7f) }, /claims a header/],
    [{ "model.safetensors": good["model.safetensors"].subarray(0, -4) }, /outside the file/],
    [{ "model.safetensors": undefined, "model.safetensors.index.json": '{"weight_map": {"a": "../a.safetensors"}}' }, /shard/],
    [tampered((header) => (header[wpe] = undefined)), /lacks the tensor “wpe.weight”/],
    [tampered((header) => (header[wpe].shape = [64, 2 ** 40])), /shape does not match its bytes/],
    [tampered((header) => (header[wpe].data_offsets = [0, 64 * 24 * 4])), /overlaps/],
    [tampered((header) => (header[wpe].dtype = "I32")), /is I32/],
    [{ "tokenizer.json": undefined }, /no tokenizer/],
    [{ "tokenizer.json": '{"model": {"type": "Unigram"}}' }, /uses Unigram/],
    [{ "tokenizer.json": JSON.stringify({ ...tokenizer, pre_tokenizer: { type: "Metaspace" } }) }, /uses Metaspace/],
  ];
  for (const [change, cause] of faults) {
    const folder = saved({ ...good, ...change });
    const { status, stderr } = poslab("run", folder, "the film");
    assert.deepEqual([status, stderr.trim().split("\n").length], [2, 1]);
    assert.match(stderr, cause);
    assert.throws(() => lab.run(folder, "the film"), cause);
  }
  assert.throws(() => lab.run(good, Array(65).fill(1)), /65 tokens, and this model has only 64/);
  assert.throws(() => lab.run(good, [400]), /399/);
  assert.throws(() => lab.run(good, [1, 2], { positions: "shift", by: 63 }), /at most 62/);
  assert.throws(() => lab.run(good, [1], { positions: "rope" }), /no RoPE/);
  assert.equal(lab.run(good, Array(64).fill(1)).logits.length, 400);
});
