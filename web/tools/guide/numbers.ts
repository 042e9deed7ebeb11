// Finds a number in a Report, and writes it for the prose. docs/guide.md has the paths and the formats.
import type { Figure, Report } from "../../api/types.ts";

/** The first number of a table's cell, such as "✓ 0.032", "3,284" or "66.3%". */
function numberIn(cell = ""): number | undefined {
  const [, digits, percent] = /([−-]?\d[\d,.]*(?:e-?\d+)?)(%?)/.exec(cell) ?? [];
  return digits === undefined ? undefined : Number(digits.replace("−", "-").replaceAll(",", "")) / (percent ? 100 : 1);
}

function within(figure: Figure, place: string, index: string): number | null | undefined {
  const [first = NaN, second = NaN] = place.split(/[,@]/).map(Number);
  switch (figure.kind) {
    case "diagram":
      return figure.marks.find(({ id }) => id === place)?.values?.[Number(index)];
    case "lines":
      return figure.series[first]?.y[figure.series[first].x.indexOf(second)];
    case "table":
      return numberIn(figure.rows[first]?.[second]);
    case "heatmap":
      return figure.values[first]?.[second];
    default:
      return undefined;
  }
}

export function valueAt(report: Report, path: string): number {
  const [name = "", place, index = "0"] = path.split("/");
  const figure = report.figures.find(({ id }) => id === name);
  const value = place === undefined ? report.measures[name] : figure && within(figure, place, index);
  if (typeof value === "number" && Number.isFinite(value)) return value;
  const known = place === undefined ? Object.keys(report.measures) : report.figures.map(({ id }) => id);
  throw new Error(`There is no number at ${path}. The report has: ${known.join(", ")}.`);
}

/** `format` shows how zero would look: 0, 0.00, 0% or 0.0%. */
export function written(value: number, format: string): string {
  const [whole, decimals = "", percent] = /^0(?:\.(0+))?(%?)$/.exec(format) ?? [];
  if (!whole) throw new Error(`"${format}" is not a format such as 0, 0.00 or 0.0%.`);
  const digits = { minimumFractionDigits: decimals.length, maximumFractionDigits: decimals.length };
  const text = value.toLocaleString("en", { ...digits, style: percent ? "percent" : "decimal" });
  // "None" and "all" are claims of their own, which rounding must not make.
  const claimed = Math.abs(numberIn(text) ?? NaN);
  if (claimed !== value && (claimed === 0 || (percent && claimed === 1))) throw new Error(`${value} would read as ${text}. Give it more digits.`);
  return text.replace("-", "−");
}
