import { test } from "node:test";
import * as vite from "vite";
import { checkFolder, checkPage, root } from "../support/project.ts";

test("Vite builds the package, and serves it in development", async () => {
  await vite.build({ root, logLevel: "error" });
  await checkFolder(`${root}/dist`);
  const server = await (await vite.createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
  await checkPage(server.resolvedUrls.local[0]).finally(() => server.close());
});
