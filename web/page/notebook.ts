// The entry of the page that the Python package sends to a notebook: the single file without the guide.
import { isInElement } from "./framed.ts";
import { inlinedFiles } from "./single-files.ts";
import { start } from "./start.ts";

document.documentElement.classList.toggle("embedded", isInElement);
void start(inlinedFiles);
