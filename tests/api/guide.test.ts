// How a chapter gets its numbers, what the build refuses, and that every phrase and link leads to a real scene.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "poslab";
import { makeChapter } from "../../web/tools/guide/chapter.ts";
import { written } from "../../web/tools/guide/numbers.ts";
import { keysOf, languages, phraseLink, scenesIn, slugs } from "../../web/tools/guide/source.ts";

const lab = await load();
const core = { report: lab.show, svg: () => '<svg width="1" height="1">' };
const figure = '<pos-lab id="f" lab="base" horizon="1000" figures="picture,reach,distances,tables"></pos-lab>';
const bodyOf = (text) => makeChapter(`# Title\n\n${figure}\n\n${text}\n`, "base", "en", core).body;
const textOf = (text) => /<p>(.*)<\/p>\n$/.exec(bodyOf(text))[1];
const sourceOf = (lang, slug) => readFileSync(`web/guide/${lang}/${slug}.md`, "utf8");

test("a placeholder reads a measure, a mark, a point or a cell", () => {
  assert.equal(textOf("{{f reach_10000 0}} {{f picture/hand.0/0 0.0}} {{f distances/3@44 0.0000}}"), "3,284 44.0 0.2832");
  assert.equal(textOf("{{f reach/0,5 0}} {{f tables.0/1,0 0%}} {{f?bases=1&pos=3 picture/mean 0.00}} {{=10000}}"), "3,284 84% −0.99 10000");
  assert.equal(textOf("[s]: playground:lab=shift&waves=sine\n\n{{s least_step 0.0000}}"), "0.1348");
});

test("a placeholder that finds nothing, or would round to none or all, fails the build", () => {
  const paths = ["nothing", "picture/nothing", "picture/mean/9", "distances/0@0.5", "distances/9@1", "reach/9,9", "wavelengths/0@0"];
  for (const path of paths) assert.throws(() => bodyOf(`{{f ${path} 0}}`), /There is no number at/, path);
  assert.throws(() => bodyOf("{{g reach_1 0}}"), /No figure or link is named "g"/);
  assert.throws(() => bodyOf("{{f?colour=red reach_1 0}}"), /colour/);
  assert.throws(() => bodyOf("{{f reach_1}}"), /is not a format/);
  assert.throws(() => bodyOf("{{recorded:table nothing 0}}"), /recorded.json has no/);
  for (const [value, format] of [[0.9995, "0%"], [-0.001, "0.00"]]) assert.throws(() => written(value, format), /more digits/);
});

test("a result that is typed by hand fails the build", () => {
  for (const text of ["by 0.4262.", "only 897", "5% of them", "about a third", "a hundred-thousandth", "$x = 0.43$", "只剩三分之一", "跌到34%"]) {
    assert.throws(() => bodyOf(text), /typed by hand/, text);
  }
  assert.doesNotThrow(() => bodyOf("Llama 3.1, GPT-2 and bf16 at position 7, $10000^x$, `range(64)`, [more](#f?pos=44)."));
});

test("a phrase must stand by its figure, and a prediction by its closed answer", () => {
  assert.match(textOf("[go](#f?pos=3&dim=8)"), /^<button type="button" data-figure="f" data-set="pos=3&amp;dim=8">go<\/button>$/);
  assert.throws(() => bodyOf("[go](#g?pos=3)"), /names no figure/);
  for (const between of ["## Later", figure.replace('"f"', '"g"')]) assert.throws(() => bodyOf(`${between}\n\n[go](#f)`), /stands between/);
  assert.throws(() => bodyOf("> **Predict.** Which?\n\nThis one."), /must follow at once/);
});

test("both languages have the same figures and listings, and a lab's chapter opens on its picture", () => {
  const outline = (text) => text.match(/<pos-lab id="\w+" lab="\w+"|\{\{include .*|<details>|^##/gm);
  for (const slug of slugs) {
    assert.deepEqual(outline(sourceOf("zh", slug)), outline(sourceOf("en", slug)), slug);
    const [first] = scenesIn(sourceOf("en", slug)).values();
    if (slug !== "questions") assert.match(first.figures, /picture/, slug);
  }
});

test("the core accepts the scene of every phrase, and of every link to a lab", () => {
  const scenes = new Map();
  for (const [lang, slug] of languages.flatMap((lang) => slugs.map((slug) => [lang, slug]))) {
    const text = sourceOf(lang, slug);
    const phrases = [...text.matchAll(phraseLink)].map(([, id, changes]) => ({ ...scenesIn(text).get(id), ...keysOf(changes) }));
    const links = [...text.matchAll(/\(playground:(\S+?)\)|: playground:(\S+)/g)].map(([, inline, named]) => keysOf(inline ?? named));
    for (const scene of [...phrases, ...links]) scenes.set(JSON.stringify(scene), { ...scene, lang });
  }
  assert.ok(scenes.size > 100);
  for (const [name, scene] of scenes) {
    const briefly = ["train", "recurrent"].includes(scene.lab) ? { steps: 1 } : {};
    assert.doesNotThrow(() => lab.show({ figures: "picture", ...scene, ...briefly }), name);
  }
});
