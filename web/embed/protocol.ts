// What a <pos-lab> element and its frame say to each other. The frame greets its parent, the element answers
// with a port, and each checks who is speaking. All else goes through that port, which nobody else holds.

export const frameUrl = new URL("embed.html", import.meta.url);

export const greeting = "poslab-hello";

/** From a frame that could not start, in place of the greeting or after it. */
export interface Failure {
  failure: Record<"en" | "zh", string>;
}

export type ToFrame = { open: string } | { change: string } | { picture: true };

export type FromFrame = { height: number; link: string; title: string } | { picture: ImageData | null };
