// A page that embeds PosLab in one way or another, with a file of the site missing.
import { Visit } from "./browser.ts";

/** Opens `body` as a page of the site's own origin. `missing` is answered with 404. */
export async function openBroken(site, body, { missing = "nothing", prepare = () => undefined, ...options } = {}) {
  const context = await site.browser.newContext({ viewport: { width: 360, height: 740 }, ...options });
  await context.route(`**/${missing}*`, (route) => route.fulfill({ status: 404, body: "Not found" }));
  await context.route("**/host.html", (route) => route.fulfill({ contentType: "text/html; charset=utf-8", body: `<!doctype html><html lang="en">${body}` }));
  await context.addInitScript(prepare);
  const { page } = new Visit(await context.newPage());
  page.setDefaultTimeout(20_000);
  await page.goto(`${site.url}${body.startsWith("#") ? body : "host.html"}`);
  return { page, [Symbol.asyncDispose]: () => context.close() };
}

export const element = (keys = 'figures="finding"') => `<script type="module" src="poslab-embed.js"></script><pos-lab ${keys}><i>Fallback</i></pos-lab>`;
