// The keys that move through a tour. A presenter's remote control sends Page Up and Page Down.

type Way = "next" | "back";

const ways: Record<string, Way> = { PageDown: "next", PageUp: "back", ArrowRight: "next", ArrowLeft: "back" };

/** Nothing for a key that belongs to the browser, or to the control that has the focus. */
export function wayOf(event: KeyboardEvent): Way | undefined {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  const isTaken = (controls: string) => target instanceof Element && target.matches(controls);
  if (!key.startsWith("Page") && isTaken("input, select")) return;
  if (key !== " ") return ways[key];
  if (isTaken("button")) return;
  return event.shiftKey ? "back" : "next";
}
