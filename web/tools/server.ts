// A static file server for this machine alone.
import { readFile } from "node:fs/promises";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";

const types: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".tour": "text/plain; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/** Serves `folder` on `port`, or on a free one if that is taken or 0. */
export async function serve(folder: string, port: number, headers = {}): Promise<{ server: Server; url: string }> {
  const server = createServer(async (request, response) => {
    try {
      // Normalising a path that starts with "/" removes every "..".
      let path = posix.normalize(decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname).replaceAll("\\", "/"));
      if (path.endsWith("/")) path += "index.html";
      const body = await readFile(join(folder, path));
      const type = types[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "cache-control": "no-cache", ...headers }).end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await new Promise<void>((listening) => {
    server.once("error", () => server.listen(0, "127.0.0.1"));
    server.once("listening", listening).listen(port, "127.0.0.1");
  });
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
