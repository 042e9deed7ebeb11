// Keeps the scene in the address, so that reload, Back and a copied link all work.
import type { Keeper, View } from "./keeper.ts";
import type { Playground } from "./module.ts";
import type { Supply } from "./texts.ts";

/** Safari refuses more than 100 in 30 seconds. Past this many, the address is written once a second. */
const writesAtOnce = 60;

const unzoomed = (link: string) => link.replace(/&zoom=[^&]*/, "");

/** Opens the scene of the address, and resolves with what will keep the two in step. */
export async function followAddress(playground: Playground, supply: Supply, ownsHistory: boolean): Promise<(view: View) => Keeper> {
  const address = new Address(playground, supply, ownsHistory);
  await address.read();
  return (view) => {
    addEventListener("hashchange", () => {
      (document.activeElement as HTMLElement | null)?.blur();
      void address.read().then(view.redraw);
    });
    return address;
  };
}

class Address implements Keeper {
  private written = "";
  private lastEditor: Element | null = null;
  private timer = 0;
  /** The times of the latest writes. */
  private writes: number[] = [];
  private readonly playground: Playground;
  private readonly supply: Supply;
  private readonly ownsHistory: boolean;

  /** A frame shares its history with the page around it, and must add no steps to that. */
  constructor(playground: Playground, supply: Supply, ownsHistory: boolean) {
    this.ownsHistory = ownsHistory;
    this.playground = playground;
    this.supply = supply;
  }

  /** A link that is refused stays in the address, where it can be mended. */
  async read(): Promise<void> {
    this.stopWaiting();
    this.playground.open(location.hash);
    const accepted = await this.supply();
    this.written = this.playground.link();
    this.lastEditor = null;
    if (accepted) history.replaceState(null, "", `#${this.written}`);
  }

  /** A run of keystrokes in one place is one step of history, and so is a play, once it has stopped. A zoom is none. */
  keep(_height: number, _title: string, playing = false): void {
    if (playing) return;
    const link = this.playground.link();
    if (link === this.written) return;
    const editor = document.activeElement?.matches("input[type=text], input[type=range], [data-player], [role=application]") ? document.activeElement : null;
    const goesOn = !this.ownsHistory || (editor !== null && editor === this.lastEditor) || unzoomed(link) === unzoomed(this.written);
    // The step that ends here gets its last state, if that was still waiting.
    if (!goesOn && this.timer) this.replace();
    this.written = link;
    this.lastEditor = editor;
    if (!goesOn) return history.pushState(null, "", `#${link}`);

    const now = performance.now();
    this.writes = this.writes.filter((time) => now - time < 30_000);
    if (this.writes.length < writesAtOnce) this.replace();
    else this.timer ||= window.setTimeout(() => this.replace(), 1000);
  }

  private replace(): void {
    this.stopWaiting();
    this.writes.push(performance.now());
    history.replaceState(null, "", `#${this.written}`);
  }

  private stopWaiting(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }
}
