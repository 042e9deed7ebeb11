// A worker takes turns among its jobs, and listens for new orders between turns.
import create from "wasm:poslab-jobs";
import type { Files } from "../api/core.ts";
import { type Fusable, fused } from "../api/fused.ts";
import { Sources } from "./sources.ts";
import type { News, Orders } from "./workers.ts";

interface RunningJob {
  /** True once it is done. */
  advance(seconds: number): boolean;
  update(): Uint8Array;
  delete(): void;
}

/** What src/apps/worker/main.cpp binds. */
interface Core extends Fusable {
  shippedText(name: string): Uint8Array;
  Context: new (files: Files) => object;
  RunningJob: new (kind: string, request: Uint8Array, context: object) => RunningJob;
}

const secondsPerTurn = 0.06;
const running = new Map<number, RunningJob>();
const finished = new Set<number>();
const sources = new Sources();
let orders: Orders = { jobs: [], paused: false, files: new Map() };
let context: object | undefined;
let working = false;

const tell = (news: News) => postMessage(news);

// A message to ourselves lets the orders in, without the delay of a timer.
function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

async function work(core: Core): Promise<void> {
  // The page started without the messages that only jobs lead to.
  if (!context) for (const name of ["en.all.txt", "zh.all.txt"]) tell({ name, text: core.shippedText(name) });
  context ??= new core.Context(sources);
  for (let turn = 0; ; turn++) {
    const due = orders.jobs.filter(({ id }) => !finished.has(id));
    const next = due[turn % due.length];
    if (!next || orders.paused) return sources.cancel();
    const { id, kind, request } = next;
    const job = running.get(id) ?? new core.RunningJob(kind, request, context);
    running.set(id, job);
    sources.fetching = undefined;
    if (job.advance(secondsPerTurn)) finished.add(id);
    tell({ id, update: job.update() });
    await sources.fetching;
    await breathe();
  }
}

async function obey(latest: Orders, loading: Promise<Core>): Promise<void> {
  orders = latest;
  sources.dropped = orders.files;
  for (const [id, job] of running) {
    if (orders.jobs.some((wanted) => wanted.id === id)) continue;
    job.delete();
    running.delete(id);
    finished.delete(id);
  }
  if (orders.paused || running.size === finished.size) sources.cancel();
  if (working) return;
  working = true;
  await loading.then(work).catch((error: unknown) => tell({ failure: error instanceof Error ? error.message : String(error) }));
  working = false;
}

/** The single-file build gives the module's bytes, and any other fetches them. */
export function serveJobs(wasmBinary?: Uint8Array): void {
  const made = create(wasmBinary ? { wasmBinary, locateFile: String } : {}) as Promise<Core>;
  const loading = made.then(fused).catch((cause: unknown) => Promise.reject(new Error("poslab-jobs.wasm", { cause })));
  onmessage = (event: MessageEvent<Orders>) => obey(event.data, loading);
}
