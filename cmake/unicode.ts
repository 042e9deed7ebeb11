// unicode.ts FILE: writes the Unicode tables that the tokenizers need, from the data in the toolchain's Node.
import { writeFileSync } from "node:fs";

// In the order of `Category` in src/tokenizers/characters.h. Anything else is 0.
const categories = [/\p{White_Space}/u, /\p{L}/u, /\p{N}/u, /\p{P}/u, /[\p{Cc}\p{Cf}\p{Co}]/u];
const runs: number[] = [];
const unaccented: number[] = [];
const lowered: number[] = [];

function addMapping(table: number[], code: number, text: string): void {
  const [first = 0, second = 0, third = 0] = [...text].map((character) => character.codePointAt(0));
  if (text !== String.fromCodePoint(code)) table.push(code, first, second, third);
}

for (let code = 0, last = -1; code <= 0x10ffff; code++) {
  const character = String.fromCodePoint(code);
  const unassigned = /\p{Cn}/u.test(character);
  const category = unassigned ? 0 : categories.findIndex((pattern) => pattern.test(character)) + 1;
  if (category !== last) runs.push(code * 8 + (last = category));
  // Hangul syllables come apart by arithmetic.
  if (unassigned || code >= 0xf0000 || (code >= 0xac00 && code <= 0xd7a3)) continue;
  addMapping(unaccented, code, character.normalize("NFD").replace(/\p{Mn}/gu, ""));
  addMapping(lowered, code, character.toLowerCase());
}

const table = (type: string, name: string, numbers: number[]) => `constexpr ${type} ${name}[] = {${numbers.join()}};\n`;
writeFileSync(process.argv[2] ?? "", table("uint32_t", "category_runs", runs) + table("char32_t", "unaccented", unaccented) + table("char32_t", "lowered", lowered));
