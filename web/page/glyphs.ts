// Draws characters in the browser's own fonts, so that no font is downloaded.
import type { Glyph } from "./module.ts";

const families = `system-ui, "Segoe UI", Roboto, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif`;

export function glyphRasterizer(): (character: string, size: number, bold: boolean) => Glyph {
  const side = 256;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side, lang: "zh-Hans" });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("no 2D canvas");
  context.fillStyle = "#fff";

  return (character, size, bold) => {
    context.font = `${bold ? 600 : 400} ${size}px ${families}`;
    const box = context.measureText(character);
    const left = -Math.ceil(box.actualBoundingBoxLeft) - 1;
    const top = -Math.ceil(box.actualBoundingBoxAscent) - 1;
    const width = Math.max(1, Math.min(side, Math.ceil(box.actualBoundingBoxRight) + 1 - left));
    const height = Math.max(1, Math.min(side, Math.ceil(box.actualBoundingBoxDescent) + 1 - top));
    context.clearRect(0, 0, width, height);
    context.fillText(character, -left, -top);

    const rgba = context.getImageData(0, 0, width, height).data;
    // Text is drawn in white, to be tinted later. Only emoji come back in other colours.
    const coloured = rgba.some((value, i) => i % 4 < 3 && value < 200 && (rgba[i | 3] ?? 0) > 127);
    if (!coloured) for (let i = 0; i < rgba.length; i += 4) rgba.fill(255, i, i + 3);
    return { advance: box.width, left, top, width, height, coloured, rgba };
  };
}
