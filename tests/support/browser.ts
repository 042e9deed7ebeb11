// Drives the built site in real Chromium, or in the Firefox that FIREFOX=... names.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { serve } from "../../web/tools/server.ts";

export function chromiumPath() {
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome || true";
  return process.env.CHROMIUM || execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim() || undefined;
}

export const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** For a test that needs what only Chromium's driver can do: touch, an IME, downloads, folders, or the system's settings. */
export const chromiumOnly = { skip: process.env.FIREFOX !== undefined };

// Counts frames, and tells when none is due.
function watchFrames() {
  const request = window.requestAnimationFrame;
  Object.assign(window, { frames_due: 0, frames_drawn: 0 });
  window.requestAnimationFrame = (callback) => {
    window.frames_due++;
    return request((time) => {
      callback(time);
      window.frames_drawn++;
      window.frames_due--;
    });
  };
}

function launchChromium(extraArguments) {
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  return chromium.launch({
    executablePath: chromiumPath(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...quiet, ...extraArguments],
  });
}

/** The system's own, which has WebGL only with a display. Later Playwrights send a command that it does not know. */
async function launchFirefox() {
  const { firefox } = await import("playwright-for-firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, headless: false, firefoxUserPrefs: { "webgl.force-enabled": true } });
}

export async function launch(extraArguments = []) {
  const { server, url } = await serve("build/site", 0);
  const browser = await (process.env.FIREFOX ? launchFirefox() : launchChromium(extraArguments));
  return {
    url,
    browser,
    async open(link = "", options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
      const visit = new Visit(await context.newPage());
      await visit.page.addInitScript(watchFrames);
      await visit.page.goto(`${url}#${link}`);
      await visit.ready();
      return visit;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** One open page. Twins only tell where things are: all input is real pointer and keyboard input. */
export class Visit {
  page;
  problems = [];
  requests = [];
  /** Errors that the test itself causes. */
  expected = /^$/;
  device;

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && !this.expected.test(message.text()) && this.problems.push(message.text()));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  async [Symbol.asyncDispose]() {
    await this.page.context().close();
    if (this.problems.length > 0) throw new Error(this.problems.join("\n"));
  }

  async ready() {
    await this.page.waitForSelector("html[data-poslab=ready]", { state: "attached" });
    await this.settle();
  }

  async settle() {
    await this.page.evaluate(async () => {
      // A running job keeps drawing, so a number of frames will do too. They count once no download is awaited.
      let enough = window.frames_drawn + 12;
      for (let quiet = 0; quiet < 3 && window.frames_drawn < enough; quiet = window.frames_due || document.body.ariaBusy ? 0 : quiet + 1) {
        await new Promise((later) => setTimeout(later, 15));
        if (document.body.ariaBusy) enough = window.frames_drawn + 12;
      }
    });
  }

  /** Waits until nothing moves. */
  async idle() {
    await this.settle();
    await this.page.waitForFunction(() => window.frames_due === 0, null, { polling: 50 });
  }

  frames() {
    return this.page.evaluate(() => window.frames_drawn);
  }

  /** Of the twins whose ids begin so, in the page's order. */
  async ids(start) {
    const all = await this.page.locator("#twins > *").evaluateAll((twins) => twins.map(({ dataset }) => dataset.id));
    return all.filter((id) => id.startsWith(start));
  }

  box(id) {
    return this.twin(id).boundingBox();
  }

  focused() {
    return this.page.evaluate(() => document.activeElement.dataset.id);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Fingers at these points of the screen. `type` is touchStart, touchMove or touchEnd. */
  async touch(type, ...points) {
    this.device ??= await this.page.context().newCDPSession(this.page);
    await this.device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await this.settle();
  }

  async swipe([x, y], right, down) {
    await this.touch("touchStart", [x, y]);
    for (const share of [0.3, 0.6, 1, 1]) await this.touch("touchMove", [x + right * share, y + down * share]);
    await this.touch("touchEnd");
  }

  twin(id) {
    return this.page.locator(`[data-id="${id}"]`);
  }

  /** The point at these shares of a twin's width and height, scrolled into view. A control may be behind "More settings". */
  async point(id, across = 0.5, down = 0.5) {
    const tucked = id.startsWith("control.") && (await this.twin(id).count()) === 0;
    if (tucked && (await this.twin("more").getAttribute("aria-expanded")) === "false") await this.click("more");
    // The page may still be gliding to an error or a figure, and would carry the twin from under the point.
    await this.twin(id).evaluate(async (element) => {
      for (let still = 0; still < 3; ) {
        element.scrollIntoView({ block: "nearest" });
        const before = scrollY;
        await new Promise(requestAnimationFrame);
        still = scrollY === before ? still + 1 : 0;
      }
    });
    await this.settle();
    const { x, y, width, height } = await this.twin(id).boundingBox();
    return [x + across * width, y + down * height];
  }

  /** Waits for the scene's jobs. */
  async finished() {
    await this.settle();
    await this.twin("progress").waitFor({ state: "detached", timeout: 90_000 });
    await this.settle();
  }

  /** Opens every section, and waits for its jobs. */
  async unfold() {
    await this.finished();
    for (const id of await this.ids("section.")) {
      if ((await this.twin(id).getAttribute("aria-expanded")) === "false") await this.click(id);
    }
    await this.finished();
  }

  /** Without waiting for the page to be idle. */
  async centre(id) {
    const { x, y, width, height } = await this.twin(id).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(id, across, down) {
    await this.page.mouse.click(...(await this.point(id, across, down)));
    await this.settle();
  }

  async hover(id, across, down) {
    await this.page.mouse.move(...(await this.point(id, across, down)));
    await this.settle();
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
    await this.settle();
  }

  async type(id, text) {
    await this.click(id);
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  async go(link) {
    await this.page.evaluate((hash) => (location.hash = hash), link);
    await this.settle();
  }

  text(id) {
    return this.twin(id).textContent();
  }

  described(figure) {
    return this.twin(`figure.${figure}`).getAttribute("aria-label");
  }

  async scene() {
    return Object.fromEntries(new URLSearchParams(await this.page.evaluate(() => location.hash.slice(1))));
  }

  /** A function from a point of the screen to its red, green and blue. */
  async pixels() {
    const picture = PNG.sync.read(await this.page.screenshot());
    const density = picture.width / this.page.viewportSize().width;
    return (x, y) => {
      const at = 4 * (Math.floor(y * density) * picture.width + Math.floor(x * density));
      return [...picture.data.subarray(at, at + 3)];
    };
  }
}
