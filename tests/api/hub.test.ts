// What the page's reader makes of each reply of a hub.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Hub } from "../../web/page/hub.ts";
import { mockHub } from "../support/hub.ts";

const models = () => ({ "a/b": { "model.safetensors": Buffer.alloc(100, 1) } });
const fileOn = (hub, model = "a/b") => `${hub.url}/${model}/resolve/main/model.safetensors`;

test("each refusal is told as what it is", async () => {
  using hub = await mockHub(models());
  for (const [where, status, problem] of [["hub", 429, "busy"], ["storage", 429, "busy"], ["hub", 403, "refused"], ["storage", 403, "refused"]]) {
    hub.status = { [where]: status };
    await assert.rejects(new Hub().find(fileOn(hub)), { problem });
    await assert.rejects(new Hub().read(fileOn(hub), 0, 10, 10), { problem });
  }
  hub.status = {};
  await assert.rejects(new Hub().find(fileOn(hub, "big/gated")), { problem: "gated" });
});

test("pieces of two commits are never joined, and the next try gets the new one", async () => {
  for (const [etag, size, ranges] of [['"second"', 100, true], ['"second"', 100, false], ['"first"', 120, true]]) {
    const files = models();
    using hub = Object.assign(await mockHub(files), { ranges });
    const reader = new Hub();
    await reader.find(fileOn(hub));
    hub.etag = 'W/"first"';
    assert.equal((await reader.read(fileOn(hub), 0, 10, 10))[0], 1);
    hub.etag = etag;
    files["a/b"]["model.safetensors"] = Buffer.alloc(size, 2);
    await assert.rejects(reader.read(fileOn(hub), 10, 10, 20), { problem: "changed" });
    assert.equal((await reader.find(fileOn(hub))).size, size);
    assert.equal((await reader.read(fileOn(hub), 0, 10, 10))[0], 2);
  }
});
