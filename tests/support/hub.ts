// A model hub on loopback. Like the real one, it redirects to storage, and tells why it refuses in X-Error-Code.
import { once } from "node:events";
import { createServer } from "node:http";

/** `models` holds the files of each, by owner/name. Tests set `ranges`, `cuts`, `stallAfter`, `etag` and `status` on the result. */
export async function mockHub(models) {
  const hub = { requests: [], sent: 0, open: 0, ranges: true, cuts: 0, stallAfter: Infinity, etag: '"first"', status: { hub: 0, storage: 0 } };
  const stalled = [];
  const server = createServer(({ url, method, headers }, response) => {
    response.setHeaders(new Map([["access-control-allow-origin", "*"], ["access-control-allow-headers", "range"], ["access-control-expose-headers", "*"]]));
    if (method === "OPTIONS") return response.end();
    hub.requests.push({ url, range: headers.range, referer: headers.referer });
    const [, stored, model, name] = /^(\/storage)?\/(.+)\/resolve\/main\/(.+)/.exec(url) ?? [];
    const refuse = (status, code) => response.writeHead(status, { "x-error-code": code }).end();
    const status = stored ? hub.status.storage : hub.status.hub;
    if (status) return response.writeHead(status).end();
    if (model === "big/gated") return refuse(401, "GatedRepo");
    if (!models[model]) return refuse(401, "RepoNotFound");
    if (!models[model][name]) return refuse(404, "EntryNotFound");
    if (!stored) return response.writeHead(302, { location: `/storage${url}` }).end();

    const file = Buffer.isBuffer(models[model][name]) ? models[model][name] : Buffer.from(models[model][name]);
    const [first, last] = hub.ranges ? headers.range.match(/\d+/g).map(Number) : [0, file.length - 1];
    const body = file.subarray(first, last + 1);
    response.writeHead(hub.ranges ? 206 : 200, { etag: hub.etag, "content-length": body.length, ...(hub.ranges && { "content-range": `bytes ${first}-${last}/${file.length}` }) });
    hub.open++;
    response.on("close", () => hub.open--);
    const cut = body.length > 30_000 && name.endsWith(".safetensors") && hub.cuts-- > 0;
    const part = body.subarray(0, cut ? 20_000 : hub.stallAfter);
    hub.sent += part.length;
    if (part.length === body.length) return response.end(body);
    let at = part.length;
    if (!cut) stalled.push(() => response.write(body.subarray(at, (at += 10_000))));
    return response.write(part, () => cut && setTimeout(() => response.destroy(), 50));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  /** Each stalled response sends a little more. */
  const stir = () => stalled.forEach((send) => send());
  return Object.assign(hub, { stir, url: `http://127.0.0.1:${server.address().port}`, [Symbol.dispose]: close });
}
