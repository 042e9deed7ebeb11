// A sample of failures.check.ts.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browser.ts";
import { element, openBroken } from "../support/failures.ts";

const site = await launch();
after(() => site.close());

test("a missing file is named, in the page and in the element", async () => {
  await using alone = await openBroken(site, "#v=1", { missing: "page.js" });
  assert.match(await alone.page.getByRole("alert").textContent(), /could not load page\.js.*没能加载 page\.js/);
  await using embedded = await openBroken(site, element(), { missing: "poslab-page.wasm" });
  await embedded.page.getByText("could not load poslab-page.wasm").waitFor();
  assert.ok(await embedded.page.getByText("Fallback").isVisible());
});
