// Runs the scene's jobs in workers, so that the page never waits for them.
import { cachedBytes } from "./cache.ts";
import type { Playground } from "./module.ts";

/** See `JobOrder` in src/runtime/assets.h. */
interface JobOrder {
  id: number;
  kind: string;
  request: Uint8Array;
  readsFiles: boolean;
}

export interface Orders {
  jobs: JobOrder[];
  paused: boolean;
  files: ReadonlyMap<string, Blob>;
}

/** From a worker: a job's packed update, one of its texts, or that the core could not be loaded. */
export type News = { id: number; update: Uint8Array } | { name: string; text: Uint8Array } | { failure: string };

interface PoolMember {
  worker: Worker;
  jobs: JobOrder[];
}

export class Workers {
  private readonly pool: PoolMember[] = [];
  private readonly most = Math.max(1, Math.min(6, navigator.hardwareConcurrency - 1));
  private lastOrders = "";
  private readonly playground: Playground;
  private readonly makeWorker: () => Worker;
  private readonly files: Orders["files"];
  private readonly changed: () => void;

  constructor(playground: Playground, makeWorker: () => Worker, files: Orders["files"], changed: () => void) {
    this.files = files;
    this.makeWorker = makeWorker;
    this.playground = playground;
    this.changed = changed;
  }

  /** Makes the workers match what the scene now wants. A job that it no longer wants is dropped. True if that changed. */
  update(): boolean {
    const text = this.playground.orders();
    if (text === this.lastOrders) return false;
    this.lastOrders = text;
    const { jobs, paused } = JSON.parse(text) as { jobs: Omit<JobOrder, "request">[]; paused: boolean };
    for (const member of this.pool) member.jobs = member.jobs.filter(({ id }) => jobs.some((wanted) => wanted.id === id));
    if (jobs.length === 0 || paused) void this.countCache();
    for (const job of paused ? [] : jobs) {
      if (this.pool.some((member) => member.jobs.some(({ id }) => id === job.id))) continue;
      // One worker reads all files, since it keeps the model that it has loaded.
      const reader = job.readsFiles ? this.pool[0] : undefined;
      (reader ?? this.idlest())?.jobs.push({ ...job, request: this.playground.request(job.id) });
    }
    for (const member of this.pool) member.worker.postMessage({ jobs: member.jobs, paused, files: this.files } satisfies Orders);
    return true;
  }

  /** Tells the core what has been downloaded, so that it does not offer to do so again. */
  private async countCache(): Promise<void> {
    const models = await cachedBytes();
    for (const [model, bytes] of models) this.playground.setCached(model, bytes);
    if (models.size > 0) this.changed();
  }

  private idlest(): PoolMember | undefined {
    const [idlest] = [...this.pool].sort((a, b) => a.jobs.length - b.jobs.length);
    if (idlest && (idlest.jobs.length === 0 || this.pool.length === this.most)) return idlest;
    try {
      return this.enlist({ worker: this.makeWorker(), jobs: [] });
    } catch (error) {
      this.playground.halt(`worker.js: ${(error as Error).name}`);
      setTimeout(this.changed);
      return undefined;
    }
  }

  private enlist(member: PoolMember): PoolMember {
    const hear = (news: News) => {
      if ("text" in news) return this.playground.resume(news.name, news.text);
      if ("update" in news) {
        this.playground.deliver(news.id, news.update);
      } else {
        this.playground.halt(news.failure);
        member.worker.terminate();
        this.pool.splice(this.pool.indexOf(member), 1);
      }
      this.changed();
    };
    member.worker.onmessage = (event: MessageEvent<News>) => hear(event.data);
    member.worker.onerror = (event) => hear({ failure: event.message || "worker.js" });
    this.pool.push(member);
    return member;
  }
}
