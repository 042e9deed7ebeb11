// Somebody else's site: another origin, with a strict policy, that embeds PosLab from under a sub-path.
import { once } from "node:events";
import { createServer } from "node:http";
import { serve } from "../../web/tools/server.ts";
import { Visit } from "./browser.ts";

export async function hostSite(browser) {
  // The policies of docs/embedding.md.
  const ownPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const poslab = await serve("build", 0, { "access-control-allow-origin": "*", "content-security-policy": ownPolicy });
  const base = `${poslab.url}site/`;
  let page = "";
  const host = createServer((request, response) => {
    const policy = `default-src 'none'; script-src ${poslab.url}; frame-src ${poslab.url}`;
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": policy }).end(page);
  }).listen(0, "127.0.0.1");
  await once(host, "listening");

  return {
    base,
    async open(body, { lang = "en", loader = `<script type="module" src="${base}poslab-embed.js"></script>`, ...options } = {}) {
      page = `<!doctype html><html lang="${lang}"><title>Host</title>${loader}${body}`;
      const context = await browser.newContext({ viewport: { width: 640, height: 700 }, ...options });
      const visit = new Visit(await context.newPage());
      await visit.page.goto(`http://localhost:${host.address().port}/`);
      return visit;
    },
    close() {
      poslab.server.close();
      host.close();
    },
  };
}
