/** Whether this page is the frame of a <pos-lab> element. See `frameSource` in web/embed/protocol.ts. */
export const isInElement = location.search === "?element" || (location.protocol === "blob:" && parent !== window);
