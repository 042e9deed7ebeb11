// Speaks when page.js cannot. It is a classic script, since those run in old browsers, and in a sandbox without CORS.
import { showFailure } from "./failure.ts";

addEventListener(
  "error",
  ({ target, filename, message }) => {
    if (document.documentElement.dataset.poslab) return;
    if (target instanceof HTMLScriptElement && target.src.endsWith("/page.js")) showFailure(origin === "null" && location.protocol !== "file:" ? "sandbox" : "file", "page.js");
    else if (filename?.endsWith("/page.js")) showFailure("browser", message);
  },
  true,
);
