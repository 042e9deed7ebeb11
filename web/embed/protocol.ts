// What a <pos-lab> element and its frame say to each other. The frame greets its parent, the element answers
// with a port, and each checks who is speaking. All else goes through that port, which nobody else holds.

export const frameUrl = new URL("embed.html", import.meta.url);

/** In a notebook the page is a blob, whose address can have no query. */
export const frameSource = () => (frameUrl.protocol === "blob:" ? frameUrl.href : `${frameUrl.href}?element`);

export const greeting = "poslab-hello";

/** From a frame that could not start, in place of the greeting or after it. */
export interface Failure {
  failure: Record<"en" | "zh", string>;
}

/** `files` comes only in the answer to the greeting. */
export type ToFrame = { open: string } | { change: string } | { picture: true } | { files: ReadonlyMap<string, Blob> };

export type FromFrame = { height: number; link: string; title: string } | { picture: ImageData | null };
