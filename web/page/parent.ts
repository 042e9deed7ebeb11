// The frame's side of a <pos-lab> element.
import { type FromFrame, type ToFrame, greeting } from "../embed/protocol.ts";
import type { Keeper, View } from "./keeper.ts";
import type { Playground } from "./module.ts";
import type { Supply } from "./texts.ts";

export interface Parent {
  port: MessagePort;
  /** What the element has asked for so far. */
  orders: ToFrame[];
}

/** Resolves once the element has given the scene. The greeting says nothing, so any origin may hear it. */
export function meetParent(): Promise<Parent> {
  return new Promise((met) => {
    addEventListener("message", function answer({ source, data, ports: [port] }: MessageEvent<ToFrame[]>) {
      if (source !== parent || !port || !Array.isArray(data)) return;
      removeEventListener("message", answer);
      met({ port, orders: data });
    });
    parent.postMessage(greeting, "*");
  });
}

/** All of them as one link, in which the later keys win. */
export function linkOf({ orders }: Parent): string {
  return orders.map((order) => ("open" in order ? order.open : "change" in order ? order.change : "")).join("&");
}

export const filesOf = ({ orders }: Parent) => orders.flatMap((order) => ("files" in order ? [...order.files] : []));

/** Opens the element's scene, and resolves with what will keep the two in step. */
export async function followParent({ port, orders }: Parent, playground: Playground, supply: Supply): Promise<(view: View) => Keeper> {
  function obey(order: ToFrame): Promise<boolean> {
    if ("open" in order) playground.open(order.open);
    if ("change" in order) playground.change(order.change);
    return supply();
  }

  // After a scene that is refused, later changes would only hide the message.
  for (const order of orders) if (!(await obey(order))) break;

  return (view) => {
    let told = "";
    // An order may wait for a download, and the next must not overtake it.
    let turn = Promise.resolve();
    port.onmessage = ({ data }: MessageEvent<ToFrame>) => {
      turn = turn.then(async () => {
        if ("picture" in data) return port.postMessage({ picture: view.picture() } satisfies FromFrame);
        await obey(data);
        told = "";
        view.redraw();
      });
    };
    return {
      keep(height, title) {
        const news: FromFrame = { height, title, link: playground.link() };
        if (JSON.stringify(news) !== told) port.postMessage(news);
        told = JSON.stringify(news);
      },
    };
  };
}
