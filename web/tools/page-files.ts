// What the page needs beside its modules, wherever it is shipped. It goes into build/wasm.
import { cpSync, writeFileSync } from "node:fs";
import { firstMessages } from "./texts.ts";
import { typeface } from "./typeface.ts";

export async function writePageFiles(): Promise<void> {
  writeFileSync("build/wasm/inter.woff2", await typeface("woff2"));
  // With their dates, since the compiler finds them there too.
  cpSync("src/tours", "build/wasm/texts", { recursive: true, preserveTimestamps: true });
  for (const lang of ["en", "zh"]) writeFileSync(`build/wasm/texts/${lang}.txt`, firstMessages(lang));
}
