// The models lab's views of a decoder give the numbers of `poslab run` and `poslab eval`.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { checkpoint, flagsOf, save } from "../support/checkpoints.ts";
import { json, poslab } from "../support/cli.ts";

const scratch = mkdtempSync(`${tmpdir()}/poslab-`);
after(() => rmSync(scratch, { recursive: true }));
const [llama, gpt2, bert] = ["llama", "gpt2", "bert"].map((name) => save(`${scratch}/${name}`, checkpoint(name)));
const text = "the film was good. not bad at all";
const scaled = (scaling) => ({ positions: "rope", encoding: `rope(base=100,pairs=halves,scaling=${scaling},factor=4${scaling === "yarn" ? ",original=64" : ""})` });

const show = (options) => json("show", "models", ...flagsOf({ folder: llama, ...options }));
const evaluate = (...flags) => json("eval", llama, ...flags);
const marks = (report) => report.figures.at(-1).marks;
const valuesOf = (report, id) => marks(report).find((mark) => mark.id === id).values;
const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const assertClose = (got, wanted) => assert.ok(Math.abs(got - wanted) <= 1e-4 * Math.max(1, Math.abs(wanted)), `${got} is not ${wanted}`);

test("generate writes what run does, and is judged by the loss of the text as trained", () => {
  const write = (options) => json("run", llama, text, ...flagsOf({ generate: 6, ...options })).generated;
  const prompt = evaluate(text).ids;
  const trained = write({});
  const gap = { gap: 500, "gap-at": 3 };
  for (const faults of [[{ positions: "shuffle" }], [{ cache: "zero" }], [{ cache: "sinks", window: 2 }], [gap, { ...gap, ...scaled("yarn") }]]) {
    const report = show({ text, generate: 6, ...faults[0] });
    for (const [i, options] of [{}, ...faults].entries()) {
      assert.deepEqual(valuesOf(report, `written.${i}`), write(options));
      const { loss } = evaluate(...flagsOf({ ids: [...prompt, ...trained], prompt: prompt.length, ...options }));
      assertClose(Object.values(report.measures)[i], Math.exp(mean(loss.slice(prompt.length - 1))));
    }
  }
  assert.deepEqual(Object.keys(show({ text, generate: 6, positions: "keep" }).measures), ["perplexity_before"]);
  assert.match(show({ text, generate: 6, positions: "shift" }).finding, /about as well/, "RoPE sees only offsets");
  assert.match(show({ text, generate: 1 }).finding, /too few tokens for a verdict/);
});

test("loss paints each character by eval's losses, whatever its tokens", () => {
  const passage = "猫捉老鼠 the film";
  const [before, changed] = [evaluate(passage), evaluate(passage, "--positions=none")];
  const report = show({ view: "loss", text: passage });
  assertClose(report.measures.perplexity_before, before.perplexity);
  assertClose(report.measures.perplexity_after, changed.perplexity);
  const painted = marks(report).filter(({ id }) => id?.startsWith("token."));
  assert.deepEqual(painted.slice(0, 4).map((mark) => mark.text), [..."猫捉老鼠"]);
  let first = 0;
  for (const { id, values } of painted) {
    const end = Number(id.split(".")[1]);
    assertClose(values[0], sum(changed.loss.slice(first, end)) - sum(before.loss.slice(first, end)));
    first = end;
  }
  assert.equal(first, before.loss.length);
});

test("a gap with no place comes before the second sentence", () => {
  const at = evaluate("the film was good.").ids.length;
  assertClose(show({ view: "loss", text, gap: 500 }).measures.perplexity_after, evaluate(text, "--gap=500", `--gap-at=${at}`).perplexity);
});

test("distance is eval's mean loss on the repeat, and averages its sentences", () => {
  const report = show({ view: "distance", sentence: text });
  const once = evaluate(text);
  assertClose(report.measures.no_recall, mean(once.loss));
  for (const [i, scaling] of ["none", "linear", "ntk", "yarn"].entries()) {
    const [gap, shown] = valuesOf(report, `recall.${scaling}`).slice(4 * i + 2);
    const { loss } = evaluate(`${text} ${text}`, ...flagsOf({ gap, "gap-at": once.ids.length, ...(i > 0 && scaled(scaling)) }));
    assertClose(shown, mean(loss.slice(once.ids.length)));
  }
  const sentences = ["看守把银钥匙藏在蓝石头下，密码是 7305。", "周二，面包师卖给牙医十九把小提琴。", "表姐把黄雨伞忘在了去大理的夜车上。"];
  const last = (options) => valuesOf(show({ view: "distance", lang: "zh", ...options }), "recall.yarn").at(-1);
  assertClose(last({}), mean(sentences.map((sentence) => last({ sentence }))));
});

test("long is eval's loss within the trained length and past it", () => {
  const file = `${scratch}/book.txt`;
  writeFileSync(file, `${text}\r\n`.repeat(40));
  const report = show({ view: "long", file, length: 200, scaling: "yarn" });
  assert.match(report.finding, /Only the first 200 tokens/);
  for (const [ending, options] of [["", {}], ["_scaled", scaled("yarn")]]) {
    const { loss } = evaluate(...flagsOf({ file, length: 200, ...options }));
    assertClose(report.measures[`perplexity_within${ending}`], Math.exp(mean(loss.slice(0, 63))));
    assertClose(report.measures[`perplexity_past${ending}`], Math.exp(mean(loss.slice(63))));
  }
});

test("a model that does not suit the view is told why", () => {
  for (const [options, cause] of [
    [{ folder: bert, generate: 5 }, /is an encoder/],
    [{ folder: bert, view: "distance", sentence: text }, /is an encoder/],
    [{ folder: gpt2, view: "distance" }, /table of 64 positions/],
    [{ folder: gpt2, text, generate: 60 }, /table has only 64/],
    [{ folder: llama, view: "distance", sentence: "a" }, /too short/],
  ]) assert.match(poslab("show", "models", ...flagsOf(options)).stderr, cause);
});
