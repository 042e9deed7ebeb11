// The rules that keep a chapter's text true to its figures. Each returns what breaks it.
import { placeholder } from "./placeholders.ts";
import { figureLine, phraseLink } from "./source.ts";

const math = /\$\$?[^$]+\$\$?/g;
const notProse = /`[^`]+`|<[^>]+>|\]\([^)]*\)|^\[\w+\]: .*|Llama \d(\.\d)?/gm;
// A lone digit is free, and so are the digits of a name, such as bf16.
const numeral = /(?<![\dA-Za-z])\d([\d,.]*\d|(?=\s?%))%?/g;
const spelledShare = /\b(a|one|two|three)[ -](third|quarter|fifth|tenth|hundredth)s?\b|(thousand|million)th|per ?cent\b|分之[一二三四五六七八九十]/gi;

function typedNumbers(text: string): string[] {
  const rest = text.replace(placeholder, " ");
  const prose = rest.replace(math, " ").replace(notProse, " ");
  const inMath = rest.match(math)?.join(" ").match(/\d+\.\d+/g) ?? [];
  const typed = [...(prose.match(numeral) ?? []), ...(prose.match(spelledShare) ?? []), ...inMath];
  return typed.map((number) => `"${number}" is typed by hand. Take it from a report, or mark it as given: {{=${number}}}.`);
}

function farPhrases(text: string): string[] {
  const figures = new Map([...text.matchAll(figureLine)].map(({ 1: id, index }) => [id, index]));
  return [...text.matchAll(phraseLink)].flatMap(({ 0: link, 1: id, index }) => {
    const figure = figures.get(id);
    if (figure === undefined) return `The phrase ${link} names no figure.`;
    const between = text.slice(Math.min(index, figure) + 1, Math.max(index, figure));
    return /\n(#|<pos-lab)/.test(between) ? `A heading or another figure stands between the phrase ${link} and its figure.` : [];
  });
}

function openAnswers(text: string): string[] {
  return [...text.matchAll(/^> .*$(?!\n\n<details>)/gm)].map(([question]) => `The answer must follow at once, in <details>: ${question}`);
}

function strayFigures(text: string): string[] {
  return text.replace(figureLine, "").includes("<pos-lab") ? ["A figure must be a line of its own, and begin with its id."] : [];
}

export const faultsIn = (text: string): string[] => [typedNumbers, farPhrases, openAnswers, strayFigures].flatMap((rule) => rule(text));
