// The frame's side of a <pos-lab> element.
import { type FromFrame, type ToFrame, greeting } from "../embed/protocol.ts";
import type { Keeper, View } from "./keeper.ts";
import type { Playground } from "./module.ts";

/** Resolves once the element has given the scene. The greeting says nothing, so any origin may hear it. */
export function meetParent(playground: Playground): Promise<(view: View) => Keeper> {
  const obey = (order: ToFrame) => ("open" in order ? playground.open(order.open) : "change" in order && playground.change(order.change));

  function keeper(port: MessagePort, view: View): Keeper {
    let told = "";
    port.onmessage = ({ data }: MessageEvent<ToFrame>) => {
      if ("picture" in data) return port.postMessage({ picture: view.picture() } satisfies FromFrame);
      obey(data);
      told = "";
      view.redraw();
    };
    return {
      keep(height, title) {
        const news: FromFrame = { height, title, link: playground.link() };
        if (JSON.stringify(news) !== told) port.postMessage(news);
        told = JSON.stringify(news);
      },
    };
  }

  return new Promise((met) => {
    addEventListener("message", function answer({ source, data, ports: [port] }: MessageEvent<ToFrame[]>) {
      if (source !== parent || !port || !Array.isArray(data)) return;
      removeEventListener("message", answer);
      // After a scene that is refused, later changes would only hide the message.
      data.every(obey);
      met((view) => keeper(port, view));
    });
    parent.postMessage(greeting, "*");
  });
}
