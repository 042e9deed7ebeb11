// Runs the scene's jobs in workers, so that the page never waits for them.
import type { Playground } from "./module.ts";

export interface Orders {
  jobs: [id: number, request: string][];
  paused: boolean;
  files: ReadonlyMap<string, Blob>;
}

/** From a worker: a job's packed state, or that the core could not be loaded. */
export type News = { id: number; state: Uint8Array } | { failure: string };

interface Hand {
  worker: Worker;
  jobs: Orders["jobs"];
}

export class Workers {
  private readonly hands: Hand[] = [];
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

  /** Makes the workers match what the scene now wants. A job that it no longer wants is dropped. */
  update(): void {
    const text = this.playground.orders();
    if (text === this.lastOrders) return;
    this.lastOrders = text;
    const { jobs, paused } = JSON.parse(text) as Orders;
    for (const hand of this.hands) hand.jobs = hand.jobs.filter(([id]) => jobs.some(([wanted]) => wanted === id));
    for (const job of jobs) {
      if (this.hands.some((hand) => hand.jobs.some(([id]) => id === job[0]))) continue;
      // One worker reads all files, since it keeps the model that it has loaded.
      const reader = job[1].includes("&source=") ? this.hands[0] : undefined;
      (reader ?? this.idlest()).jobs.push(job);
    }
    for (const hand of this.hands) hand.worker.postMessage({ jobs: hand.jobs, paused, files: this.files } satisfies Orders);
  }

  private idlest(): Hand {
    const [idlest] = this.hands.toSorted((a, b) => a.jobs.length - b.jobs.length);
    if (idlest && (idlest.jobs.length === 0 || this.hands.length === this.most)) return idlest;
    const hand: Hand = { worker: this.makeWorker(), jobs: [] };
    const hear = (news: News) => {
      if ("state" in news) {
        this.playground.deliver(news.id, news.state);
      } else {
        this.playground.halt(news.failure);
        hand.worker.terminate();
        this.hands.splice(this.hands.indexOf(hand), 1);
      }
      this.changed();
    };
    hand.worker.onmessage = (event: MessageEvent<News>) => hear(event.data);
    hand.worker.onerror = (event) => hear({ failure: event.message || "worker.js" });
    this.hands.push(hand);
    return hand;
  }
}
