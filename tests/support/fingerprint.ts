import { json } from "./cli.ts";

/** For each figure of a link: its tokens or its size, its mean, and a mean that is weighted by place. */
export function fingerprint(link) {
  const prints = {};
  for (const figure of json("show", "--link", link).figures) {
    const numbers = (figure.values ?? figure.series?.map(({ y }) => y) ?? figure.angles ?? []).flat();
    const mean = (weight) => Number((numbers.reduce((sum, value, i) => sum + value * weight(i), 0) / numbers.length).toPrecision(6));
    if (figure.tokens) prints[figure.id] = [figure.tokens.join(" ")];
    if (numbers.length > 0) prints[figure.id] = [`${numbers.length} numbers`, mean(() => 1), mean((i) => (i % 7) - 3)];
  }
  return prints;
}
