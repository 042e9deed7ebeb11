// Reads pieces of files from a model hub, and keeps them in the browser's cache.
import type { FileInfo, Problem } from "../api/core.ts";
import { openCache, pieceKey } from "./cache.ts";

export class HubProblem extends Error {
  readonly problem: Problem["problem"];

  constructor(problem: Problem["problem"], detail: string) {
    super(detail);
    this.problem = problem;
  }
}

interface Known extends FileInfo {
  /** Changes when the file does. */
  version: string;
}

/** A response that is being read. `held` has come, and starts at byte `at` of the file. */
interface Stream {
  url: string;
  reader: ReadableStreamDefaultReader<Uint8Array>;
  at: number;
  end: number;
  held: Uint8Array;
}

const waitsBeforeRetry = [200, 1000, 3000, 8000];
const stalledAfter = 30_000;

/** A failure that may pass, like the TypeError by which fetch reports one of the network. */
class ServerError extends TypeError {}

const modelOf = (url: string) => new URL(url).pathname.replace(/^\/|\/resolve\/.*/g, "");

/** The hub answers 401 for a model that does not exist, as for a private one, and tells more in X-Error-Code. */
function refusal({ status, headers, url: answerer }: Response, url: string): Error {
  const { host } = new URL(answerer || url);
  if (headers.get("x-error-code") === "GatedRepo") return new HubProblem("gated", modelOf(url));
  if (status === 401 || status === 404) return new HubProblem("no_model", modelOf(url));
  if (status === 429) return new HubProblem("busy", host);
  return status < 500 ? new HubProblem("refused", `${host}: HTTP ${status}`) : new ServerError(`${host}: HTTP ${status}`);
}

/** Whether a response is from that version of its file. Compression may make an ETag weak, and hide the size. */
function isFrom({ headers }: Response, { size, version }: Known): boolean {
  const stated = headers.get("content-range")?.split("/")[1] ?? size;
  return `${stated} ${headers.get("etag") ?? ""}`.replace("W/", "") === version.replace("W/", "");
}

export class Hub {
  private readonly known = new Map<string, Known | null>();
  private readonly cache = openCache();
  private aborter = new AbortController();
  private stream: Stream | undefined;

  cancel(): void {
    this.aborter.abort();
    this.aborter = new AbortController();
    this.stream = undefined;
  }

  async find(url: string): Promise<FileInfo | null> {
    if (this.known.has(url)) return this.known.get(url) ?? null;
    const { signal } = this.aborter;
    const kept = (await (await this.kept(`${url}?about`))?.json()) as Known | null | undefined;
    // With no network, or a hub that is too busy, what was learned last time will do.
    const passes = (error: unknown) => error instanceof TypeError || (error instanceof HubProblem && error.problem === "busy");
    const found = kept === undefined
      ? await this.persist(url, signal, () => this.ask(url, signal))
      : await this.ask(url, signal).catch((error: unknown) => (passes(error) ? kept : Promise.reject(error)));
    if (kept && kept.version !== found?.version) await (await this.cache)?.delete(url, { ignoreSearch: true });
    await this.keep(`${url}?about`, JSON.stringify(found));
    this.known.set(url, found);
    return found;
  }

  async read(url: string, offset: number, count: number, until: number): Promise<Uint8Array> {
    const { signal } = this.aborter;
    const key = pieceKey(url, this.known.get(url)?.version ?? "", offset, count);
    const kept = await this.kept(key);
    if (kept) return new Uint8Array(await kept.arrayBuffer());

    const piece = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      const bytes = await this.persist(url, signal, () => this.next(url, offset + filled, until, signal));
      piece.set(bytes.subarray(0, count - filled), filled);
      filled += bytes.length;
    }
    // A server that ignores ranges would go on sending.
    if (offset + count === until) this.close();
    await this.keep(key, piece);
    return piece;
  }

  private async kept(key: string): Promise<Response | undefined> {
    return (await this.cache)?.match(key).catch(() => undefined);
  }

  /** A full cache only means downloading it again next time. */
  private async keep(key: string, body: string | Uint8Array<ArrayBuffer>): Promise<void> {
    await (await this.cache)?.put(key, new Response(body)).catch(() => undefined);
  }

  private close(): void {
    this.stream?.reader.cancel().catch(() => undefined);
    this.stream = undefined;
  }

  /** Tries again after a failure of the network, which fetch reports as a TypeError. */
  private async persist<T>(url: string, signal: AbortSignal, attempt: () => Promise<T>): Promise<T> {
    for (let failures = 0; ; failures++) {
      signal.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        this.close();
        if (failures === waitsBeforeRetry.length) {
          throw error instanceof ServerError ? new HubProblem("refused", error.message) : new HubProblem("network", `${new URL(url).host}: ${error.message}`);
        }
        await new Promise((later) => setTimeout(later, waitsBeforeRetry[failures]));
      }
    }
  }

  private request(url: string, first: number, end: number, signal: AbortSignal): Promise<Response> {
    // The hub answers 404 to some Referers.
    return patiently(fetch(url, { headers: { range: `bytes=${first}-${end - 1}` }, signal, credentials: "omit", cache: "no-store", referrerPolicy: "no-referrer" }));
  }

  private async ask(url: string, signal: AbortSignal): Promise<Known | null> {
    const response = await this.request(url, 0, 1, signal);
    const { status, headers } = response;
    const seekable = status === 206;
    const stated = seekable ? headers.get("content-range")?.split("/")[1] : headers.get("content-length");
    // A small file may come compressed, and then its stated length is not its own.
    const size = status === 200 && !url.endsWith(".safetensors") ? (await response.blob()).size : Number(stated ?? NaN);
    response.body?.cancel().catch(() => undefined);
    if (status === 404 && headers.get("x-error-code") !== "RepoNotFound" && !url.endsWith("/main/config.json")) return null;
    if (!response.ok) throw refusal(response, url);
    if (!Number.isSafeInteger(size)) throw new HubProblem("no_size", new URL(url).host);
    return { size, seekable, version: `${size} ${headers.get("etag") ?? ""}` };
  }

  /** Some bytes from `offset` on, out of the response that is open if it has not gone past them. */
  private async next(url: string, offset: number, until: number, signal: AbortSignal): Promise<Uint8Array> {
    let stream = this.stream;
    const tooFar = stream && this.known.get(url)?.seekable && offset - stream.at - stream.held.length > 1 << 20;
    if (stream?.url !== url || offset < stream.at || offset >= stream.end || tooFar) {
      this.close();
      const response = await this.request(url, offset, until, signal);
      if (!response.ok || !response.body) throw refusal(response, url);
      const known = this.known.get(url);
      if (known && !isFrom(response, known)) {
        // The same commit may have changed the other files.
        this.known.clear();
        throw new HubProblem("changed", modelOf(url));
      }
      const [at, end] = response.status === 206 ? [offset, until] : [0, Infinity];
      stream = this.stream = { url, reader: response.body.getReader(), at, end, held: new Uint8Array() };
    }
    while (stream.at + stream.held.length <= offset) {
      const { value } = await patiently(stream.reader.read());
      if (!value) throw new TypeError("closed early");
      stream.at += stream.held.length;
      stream.held = value;
    }
    return stream.held.subarray(offset - stream.at);
  }
}

function patiently<T>(work: Promise<T>): Promise<T> {
  return new Promise((done, failed) => {
    const timer = setTimeout(failed, stalledAfter, new TypeError("no answer"));
    work.then(done, failed).finally(() => clearTimeout(timer));
  });
}
