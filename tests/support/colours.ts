import assert from "node:assert/strict";

const lightSigned = [0x17509b, 0x4a8fcb, 0xa9cde8, 0xf8f7f4, 0xf6be9c, 0xdf7249, 0xa5261b];

/** Asserts that a pixel shows `value`, on the light theme's scale from -1 to 1. */
export function assertShows(pixel, value) {
  const along = (value + 1) * 3;
  const stop = Math.min(Math.floor(along), 5);
  const expected = [16, 8, 0].map((shift) => {
    const [from, to] = [stop, stop + 1].map((i) => (lightSigned[i] >> shift) & 255);
    return from + (to - from) * (along - stop);
  });
  assert.ok(expected.every((channel, i) => Math.abs(channel - pixel[i]) <= 2), `${pixel} is not ${expected}, the colour of ${value}`);
}

export function sinusoid(position, column, dim, base = 10000) {
  return (column % 2 ? Math.cos : Math.sin)(position / base ** ((column - (column % 2)) / dim));
}
