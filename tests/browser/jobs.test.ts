// Labs whose work runs in workers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browser.ts";

const site = await launch();
after(() => site.close());

test("a typed formula is scored, its mistakes are pointed at, and a cell shows its evidence", async () => {
  await using visit = await site.open("lab=properties&encoding=formula&compare=&figures=scorecard,evidence,finding");
  await visit.finished();
  assert.match(await visit.text("finding"), /pass every test that applies: Your formula/);
  await visit.type("control.encoding.expression", "sin(pos");
  assert.match(await visit.text("error"), /character 8: sin\(pos▶/);
  await visit.page.keyboard.type(")");
  await visit.finished();
  await visit.click("figure.scorecard.0");
  assert.match(await visit.described("evidence"), /sin\(pos\): Unique It holds. The closest codes/);
});

test("at length 2,048 and width 512 the page answers while it measures, and the work can be cancelled", async () => {
  await using visit = await site.open("lab=properties&length=2048&dim=512");
  const progress = () => visit.twin("progress").getAttribute("aria-valuenow");
  await visit.page.waitForFunction(() => document.querySelector("[data-id=progress]").ariaValueNow > 0, null, { polling: 100 });
  await visit.page.mouse.click(...(await visit.centre("jobs.clear")));
  await visit.page.getByRole("button", { name: "Start", exact: true }).waitFor();
  await visit.page.waitForTimeout(700);
  assert.equal(await progress(), "0");
  await visit.click("lab.shift");
  assert.match(await visit.text("finding"), /^One matrix moves every position/);
});

test("bases are added, edited and removed", async () => {
  await using visit = await site.open("lab=base&bases=10000,1&horizon=1000&figures=repeats");
  await visit.click("control.bases.add");
  await visit.type("control.bases.2.typed", "50");
  await visit.click("control.bases.0.remove");
  await visit.finished();
  assert.equal((await visit.scene()).bases, "1,50");
  assert.match(await visit.described("repeats"), /1: neighbours = 15.34, closest offset = 710/);
});

test("a race runs in workers, answers a typed input, and sends its table on", async () => {
  await using visit = await site.open("lab=train&encoding=learned&compare=none&open=all");
  await visit.finished();
  assert.ok(visit.page.workers().length > 0);
  assert.match(await visit.text("finding"), /the scores are: Learned \((100|9[789])[.\d]*%\), None \(50%\).*One seed cannot tell/);
  await visit.type("control.text", "1 2 B 3 4 A 5 6");
  assert.match(await visit.described("probe.answer"), /1 of 1 right B/);
  await visit.type("control.text", "1 x");
  assert.match(await visit.text("error"), /“x” is outside/);
  const [field, error] = [await visit.centre("control.text"), await visit.centre("error")];
  assert.ok(error[1] > field[1] && error[1] < field[1] + 100);

  await visit.click("figure.learned.1");
  await visit.unfold();
  const scorecard = await visit.described("scorecard");
  assert.match(scorecard, /Extends: Trained table = ×/);
  await visit.page.reload();
  await visit.ready();
  await visit.twin("figure.scorecard").waitFor({ state: "attached" });
  await visit.finished();
  assert.equal(await visit.described("scorecard"), scorecard);
});

test("training pauses and resumes", async () => {
  await using visit = await site.open("lab=train&task=lookback&compare=&figures=scores");
  const progress = async () => Number(await visit.twin("progress").getAttribute("aria-valuenow"));
  await visit.page.mouse.click(...(await visit.centre("jobs.pause")));
  await visit.page.getByRole("button", { name: "Start", exact: true }).waitFor();
  await visit.page.waitForTimeout(700);
  const held = await progress();
  await visit.page.waitForTimeout(700);
  assert.equal(await progress(), held);
  await visit.click("jobs.pause");
  await visit.finished();
  assert.match(await visit.described("scores"), /length 16 = (100|99)/);
});
