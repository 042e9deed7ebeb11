// messages.ts FOLDER FILE...: joins files of messages into en.all.txt and zh.all.txt, for translations.cpp. Each has all
// the ids and then all the messages, a line each, since like beside like compresses better.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const [out = "", ...paths] = process.argv.slice(2);
const ids: string[] = [];
const english: string[] = [];
const chinese: string[] = [];
for (const path of paths) {
  // A record is three lines: the id, then English and Chinese, both indented.
  const lines = readFileSync(path, "utf8").split("\n").filter((line) => line !== "" && !line.startsWith("#"));
  while (lines.length > 0) {
    const [id = "", en = "", zh = ""] = lines.splice(0, 3);
    if (!en.startsWith(" ") || !zh.startsWith(" ") || ids.includes(id)) throw new Error(`${path}: incomplete or repeated message ${id}`);
    ids.push(id);
    english.push(en.replace(/^ +/, ""));
    chinese.push(zh.replace(/^ +/, ""));
  }
}
mkdirSync(out, { recursive: true });
writeFileSync(`${out}/en.all.txt`, [...ids, ...english].join("\n"));
writeFileSync(`${out}/zh.all.txt`, [...ids, ...chinese].join("\n"));
