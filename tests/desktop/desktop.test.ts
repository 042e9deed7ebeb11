import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { assertShows, sinusoid } from "../support/colours.ts";
import { eventually, openDesktop } from "../support/desktop.ts";

test("the desktop program opens a link, draws its values, and answers the mouse", async () => {
  await using desktop = await openDesktop("https://example.org/#v=1&lab=encodings&length=20&dim=24&lang=zh&figures=table&controls=none");
  assert.equal(desktop.title(), "PosLab · 位置编码");
  await eventually(() => {
    const { data, width } = desktop.screenshot();
    const pixel = (x, y) => [...data.subarray(4 * (Math.floor(y) * width + Math.floor(x))).subarray(0, 3)];
    // The last column is cos(0) all the way down, so the table's right edge is the longest dark red run.
    const isTop = (x, y) => pixel(x, y).join() === "165,38,27";
    let right = width - 1;
    while (right > 0 && !isTop(right, 300)) right--;
    let [top, bottom, left] = [300, 300, right];
    while (pixel(right, top - 1).join() !== "255,255,255" && pixel(right, top - 1).join() !== "217,221,227") top--;
    while (pixel(right, bottom + 1).join() !== "255,255,255" && pixel(right, bottom + 1).join() !== "217,221,227") bottom++;
    while (left > 0 && isTop(left - 1, top + 3)) left--;
    const cell = [right - left + 1, (bottom - top + 1) / 20];
    for (const [row, col] of [[19, 22], [3, 15], [12, 10]]) {
      assertShows(pixel(right + 1 - (23.5 - col) * cell[0], top + (row + 0.5) * cell[1]), sinusoid(row, col, 24));
    }
  });
  await desktop.click(80, 157);
  await eventually(() => assert.equal(desktop.title(), "PosLab · 词序"));
});

test("it plays a picture to its end, and then draws nothing more", async () => {
  await using desktop = await openDesktop("lab=attention&moment=3&figures=picture&controls=none");
  // The player is the lowest thing in the accent's colour that is no word: its button at the left, and its knob at the right.
  const player = () => {
    const { data, width, height } = desktop.screenshot();
    const isAccent = (x, y) => data.subarray(4 * (y * width + x)).subarray(0, 3).join() === "52,81,198";
    let y = height - 1;
    while (y > 5 && ![[254, y], [249, y - 4], [254, y - 4], [259, y - 4]].every(([x, at]) => isAccent(x, at))) y--;
    assert.ok(y > 300);
    let knob = width - 1;
    while (knob > 0 && !isAccent(knob, y - 17)) knob--;
    return { y: y - 17, knob };
  };
  const start = await eventually(player);
  await desktop.click(254, start.y);
  desktop.xdotool("mousemove", 1200, 880);
  // From stop 3 of 0 to 5, on a track that starts at 289.
  await eventually(() => assert.ok(Math.abs((player().knob - 297) / (start.knob - 297) - 5 / 3) < 0.05));
  await eventually(async () => {
    const before = desktop.ticks();
    await setTimeout(500);
    assert.equal(desktop.ticks(), before);
  });
});

test("without a display it says so", () => {
  const { status, stderr } = spawnSync("build/native/poslab-desktop", { env: {}, encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /Cannot open a window/);
});

test("it opens the first screen without a link, and a tour from its file, which Space moves through", async () => {
  {
    await using bare = await openDesktop("");
    assert.equal(bare.title(), "PosLab · Start here");
  }
  await using desktop = await openDesktop("tests/fixtures/tour-v1.tour");
  assert.equal(desktop.title(), "PosLab · Word order");
  desktop.xdotool("key", "space");
  await eventually(() => assert.equal(desktop.title(), "PosLab · Sine and cosine"));
});
