// Keeps the scene in the address, so that reload, Back and a copied link all work.
import type { Keeper, View } from "./keeper.ts";
import type { Playground } from "./module.ts";
import type { Supply } from "./texts.ts";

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
    clearTimeout(this.timer);
    this.playground.open(location.hash);
    const accepted = await this.supply();
    this.written = this.playground.link();
    this.lastEditor = null;
    if (accepted) history.replaceState(null, "", `#${this.written}`);
  }

  /** A run of keystrokes in one place is one step of history, and so is a play, once it has stopped. */
  keep(_height: number, _title: string, playing = false): void {
    if (playing) return;
    const link = this.playground.link();
    if (link === this.written) return;
    this.written = link;
    clearTimeout(this.timer);
    const editor = document.activeElement?.matches("input[type=text], input[type=range], [data-player], [role=application]") ? document.activeElement : null;
    // Safari refuses more than about three changes a second.
    if (!this.ownsHistory || (editor && editor === this.lastEditor)) this.timer = window.setTimeout(() => history.replaceState(null, "", `#${link}`), 350);
    else history.pushState(null, "", `#${link}`);
    this.lastEditor = editor;
  }
}
