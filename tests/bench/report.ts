import assert from "node:assert/strict";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const row = (name, value) => console.log(`${name.padEnd(66)} ${value}`);

/** The median time of each, in ms. They take turns, so that a busy moment costs all alike. */
export async function race(rounds, ...works) {
  const times = works.map(() => []);
  for (let round = -3; round < rounds; round++) {
    for (const [i, work] of works.entries()) {
      const start = performance.now();
      await work();
      if (round >= 0) times[i].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** Without a `tolerance`, the caller has found the outputs equal. */
export function versus(name, ours, peer, theirs, target, gap = 0, tolerance = 0) {
  assert.ok(gap <= tolerance, `${name}: the outputs differ by ${gap}`);
  const ratio = theirs / ours;
  row(name, `${Number(ours.toPrecision(3))} ms; ${peer} ${Number(theirs.toPrecision(3))} ms; ${ratio.toFixed(2)}x (${ratio >= target ? "meets" : "MISSES"} ${target}x); gap ${gap.toPrecision(1)}`);
}
