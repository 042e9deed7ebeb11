import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { load } from "poslab";
import { checkpoint, recorded, safetensors, save, widestGap } from "../support/checkpoints.ts";
import { json, poslab } from "../support/cli.ts";
import { assertDecodes, commandLine } from "../support/decoding.ts";

const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => rmSync(scratch, { recursive: true }));
const saved = (files) => save(mkdtempSync(`${scratch}/model-`), files);
const configured = (name, change) => ({ ...checkpoint(name), "config.json": JSON.stringify({ ...recorded.models[name].config, ...change }) });
const lab = await load();
const llama = checkpoint("llama");
const prompt = recorded.ids;

test("every decoder, operation, gap and cache gives Transformers' tokens and losses", (context) => {
  const decoders = Object.entries(recorded.models).filter(([, { decoding }]) => decoding);
  assert.equal(decoders.length, 5);
  const gaps = decoders.flatMap(([name, { decoding }]) => [
    assertDecodes(lab, checkpoint(name), prompt, decoding, 1e-3),
    assertDecodes(commandLine, saved(checkpoint(name)), prompt, decoding, 1e-3),
  ]);
  context.diagnostic(`largest gap ${Math.max(...gaps)}`);
});

test("with a bias, a window or a stack, the cache gives the tokens of a full pass", () => {
  for (const encoding of ["rope + alibi", "rope + window(3) | none", 'rope + bias("-abs(q - k) / (q + 1)")']) {
    const options = { positions: "rope", encoding, gap: 2, gap_at: 4 };
    const { generated, logits } = lab.run(llama, prompt, { ...options, generate: 30 });
    assert.ok(widestGap(logits, lab.run(llama, prompt, options).logits) < 1e-4);
    assert.deepEqual(generated.map((_, i) => lab.run(llama, [...prompt, ...generated.slice(0, i)], options).top[0].index), generated, encoding);
  }
});

test("sampling follows its seed, and the softmax of the logits over the temperature", () => {
  const sample = (seed, generate) => lab.run(llama, prompt, { generate, seed, temperature: 0.5 });
  assert.deepEqual(sample(1, 20).generated, json("run", saved(llama), `--ids=${prompt}`, "--generate=20", "--seed=1", "--temperature=0.5").generated);
  assert.notDeepEqual(sample(1, 20).generated, sample(2, 20).generated);
  const { logits, top } = sample(0, 1);
  const draws = Array.from({ length: 400 }, (_, seed) => sample(seed, 1).generated[0]);
  for (const { index } of top) {
    const share = 1 / logits.reduce((sum, logit) => sum + Math.exp(2 * (logit - logits[index])), 0);
    assert.ok(Math.abs(draws.filter((id) => id === index).length - 400 * share) < 4 * Math.sqrt(400 * share * (1 - share)) + 1);
  }
});

test("generation stops at a token that ends the text, which is not in the text", () => {
  const options = { generate: 12, temperature: 3 };
  const { generated } = lab.run(llama, prompt, options);
  const at = generated.findLastIndex((id, i) => generated.indexOf(id) === i);
  for (const eos_token_id of [generated[at], [399, generated[at]]]) {
    const ended = lab.run(configured("llama", { eos_token_id }), prompt, options);
    assert.deepEqual([ended.generated, ended.ended, ended.text], [generated.slice(0, at + 1), true, lab.run(llama, prompt, { ...options, generate: at }).text]);
    assert.deepEqual(lab.run(configured("llama", { eos_token_id }), prompt, { ...options, ignore_eos: true }).generated, generated);
  }
});

test("the text is streamed, and a callback that throws cancels the work", () => {
  const options = { generate: 40, temperature: 3 };
  const pieces = [];
  const { text } = lab.run(llama, prompt, { ...options, onText: (piece) => pieces.push(piece) });
  assert.ok(pieces.length > 10);
  assert.equal(pieces.join(""), text);
  assert.equal(poslab("run", saved(llama), `--ids=${prompt}`, "--generate=40", "--temperature=3").stdout, `${text}\n`);

  const enough = new RangeError("enough");
  let calls = 0;
  const stop = () => {
    if (++calls % 3 === 0) throw enough;
  };
  assert.throws(() => lab.run(llama, prompt, { ...options, onText: stop }), enough);
  assert.throws(() => lab.eval(llama, undefined, { onProgress: stop }), enough);
  assert.equal(calls, 6);
  assert.throws(() => lab.run(llama, prompt, { ...options, onText: () => lab.table("binary") }), /own callbacks/);
  assert.equal(lab.run(llama, prompt, options).text, text);
});

test("eval reads a passage in each language, and a file however it was saved", () => {
  const folder = saved(llama);
  const [english, chinese] = ["en", "zh"].map((lang) => json("eval", folder, `--lang=${lang}`));
  assert.notDeepEqual(english.ids, chinese.ids);
  assert.ok(Math.abs(Math.log(english.perplexity) - english.loss.reduce((a, b) => a + b) / (english.ids.length - 1)) < 1e-5);

  const text = "the film\n猫捉老鼠\nwas good";
  const clean = json("eval", folder, text);
  const file = `${scratch}/passage.txt`;
  for (const bytes of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, text.replaceAll("\n", "\r"), Buffer.from(`\ufeff${text}`, "utf16le")]) {
    writeFileSync(file, bytes);
    assert.deepEqual(json("eval", folder, "--file", file), clean);
    assert.deepEqual(lab.eval(llama, undefined, { file: bytes }).ids, clean.ids);
  }
  assert.ok(widestGap(json("eval", folder, "--file", file, "--length=4").loss, clean.loss.slice(0, 3)) < 1e-5);
  assert.throws(() => lab.eval(llama, undefined, { file: Uint8Array.of(0xc3, 0xa8, 0xd7, 0xbd, 0xc0, 0xcf) }), /not text in UTF-8/);
});

test("what cannot be done is refused with its cause, before a weight is read", () => {
  const untouched = { onProgress: () => assert.fail("the work began") };
  const run = (files, options) => () => lab.run(files, prompt, { ...options, ...untouched });
  const evaluate = (files, input, options = {}) => () => lab.eval(files, input, { ...options, ...untouched });
  // Heads so wide that the cache takes 64 KB for each token.
  const widen = ([name, shape]) => [name, /[qkvo]_proj/.test(name) ? shape.map((size, axis) => (axis === Number(name.includes("o_proj")) ? 4096 : size)) : shape];
  const shapes = Object.fromEntries(Object.entries(recorded.models.llama.shapes).map(widen));
  const wide = { ...configured("llama", { head_dim: 1024, num_key_value_heads: 4 }), "model.safetensors": safetensors(shapes) };
  const refusals = [
    [run(checkpoint("bert"), { generate: 3 }), /is an encoder/],
    [evaluate(checkpoint("distilbert"), prompt), /is an encoder/],
    [run(checkpoint("gpt2"), { generate: 57 }), /needs 65 positions.* only 64/],
    [evaluate(checkpoint("gpt2"), prompt, { gap: 56, gap_at: 2 }), /needs 65 positions/],
    [evaluate(checkpoint("gpt2"), Array(65).fill(1)), /65 tokens.* 64/],
    [evaluate(llama, Array(32769).fill(1)), /32,769 tokens.* 32,768/],
    [run(llama, { generate: 32768 }), /past the limit of 32,768/],
    [evaluate(wide, Array(30000).fill(1)), /too long for the memory/],
    [evaluate(llama, [1]), /too short/],
    [evaluate(llama, prompt, { gap: 5 }), /needs its place/],
    [evaluate(llama, prompt, { gap: 5, gap_at: 9 }), /last token that is read is token 8/],
    [evaluate(llama, prompt, { prompt: 9 }), /leaves nothing/],
    [evaluate(llama, prompt, { file: "a" }), /only one of/],
    [run(llama, { cache: "zero" }), /only with --generate/],
    [run(llama, { generate: 2, window: 3 }), /only with --cache/],
  ];
  for (const [call, cause] of refusals) assert.throws(call, cause);
  assert.equal(lab.run(checkpoint("gpt2"), prompt, { generate: 56 }).generated.length, 56);
});
