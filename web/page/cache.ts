// The browser's cache of models. A piece is kept as FILE?version=…&bytes=OFFSET+COUNT.

const name = "poslab-models";

/** There is none on a page from disk, in a sandbox, or without HTTPS. */
export const openCache = (): Promise<Cache | undefined> => Promise.resolve().then(() => caches.open(name)).catch(() => undefined);

export const pieceKey = (file: string, version: string, offset: number, count: number) => `${file}?${new URLSearchParams({ version, bytes: `${offset}+${count}` })}`;

/** How many bytes it holds of each model, by the address of the model's folder. */
export async function cachedBytes(): Promise<Map<string, number>> {
  const sums = new Map<string, number>();
  // Opening it would make one for every visitor.
  const keys = async () => ((await caches.has(name)) ? (await caches.open(name)).keys() : []);
  for (const { url } of await keys().catch(() => [])) {
    const [, model, count] = /^(.+\/resolve\/main)\/.*%2B(\d+)$/.exec(url) ?? [];
    if (model) sums.set(model, (sums.get(model) ?? 0) + Number(count));
  }
  return sums;
}
