// make screenshots: records the READMEs' moving pictures from the built page, as animated PNGs.
import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import UPNG from "upng-js";
import { launch } from "../support/browser.ts";

const clip = { x: 40, y: 56, width: 1120, height: 574 };
const frameMs = 60;
const site = await launch();

for (const [lang, path] of [["en", "docs/screenshot.png"], ["zh", "docs/screenshot.zh.png"]]) {
  await using visit = await site.open(`lab=start&lang=${lang}`, { viewport: { width: 1200, height: 700 } });
  const { page } = visit;
  // The page's clock is stepped by hand, so the motion is even on any machine.
  await page.clock.install();
  await page.reload();
  await page.locator('[data-id="figure.picture"][aria-label*="%"]').waitFor();
  await visit.twin("progress").waitFor({ state: "detached" });
  await page.clock.pauseAt(Date.now() + 5000);
  await page.clock.runFor(2000);
  const [frames, delays] = [[], []];
  async function shoot(ms) {
    frames.push(Uint8Array.from(PNG.sync.read(await page.screenshot({ clip })).data).buffer);
    delays.push(ms);
  }

  const { x, y, height } = await page.getByRole("button", { name: /^(Positions: on|位置编码：开)$/ }).boundingBox();
  await shoot(2500);
  for (const rest of [3500, 500]) {
    await page.mouse.click(x + height, y + height / 2);
    await page.clock.runFor(frameMs);
    await page.mouse.move(0, 0);
    for (let frame = 0; frame < 10; frame++) {
      await page.clock.runFor(frameMs);
      await shoot(frame === 9 ? rest : frameMs);
    }
  }
  writeFileSync(path, Buffer.from(UPNG.encode(frames, clip.width, clip.height, 256, delays)));
}
await site.close();
