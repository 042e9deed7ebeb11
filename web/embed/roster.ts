// Decides which figures are live. A browser allows few WebGL contexts, and each frame holds a module.

const mostLive = 4;

export interface Sleeper extends HTMLElement {
  readonly live: boolean;
  /** Whether it has been drawn since its scene last changed. */
  readonly drawn: boolean;
  wake(): void;
  sleep(): Promise<void>;
}

export const figures = new Set<Sleeper>();
const near = new Set<Element>();
let favourite: Sleeper | undefined;
let turn = Promise.resolve();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
    review();
  },
  { rootMargin: "400px 0px" },
);

/** Lower goes first: the one in use, then those that have nothing to show yet, then the nearest. */
function rank(figure: Sleeper): number {
  const { top, bottom } = figure.getBoundingClientRect();
  const distance = Math.abs((top + bottom) / 2 - innerHeight / 2);
  if (!near.has(figure)) return 1e9 + distance;
  if (figure === favourite) return -1e9;
  // One that is live keeps its place against an equal, so that nothing is torn down half loaded.
  return distance - (figure.drawn ? 0 : 1e6) - (figure.live ? innerHeight : 0);
}

async function balance(): Promise<void> {
  const ranked = [...figures].sort((a, b) => rank(a) - rank(b));
  const waking = ranked.slice(0, mostLive).filter((figure) => near.has(figure) && !figure.live);
  const live = ranked.filter((figure) => figure.live);
  await Promise.all(live.slice(mostLive - waking.length).map((figure) => figure.sleep()));
  for (const figure of waking) if (figure.isConnected) figure.wake();
}

export function review(used?: Sleeper): void {
  favourite = used ?? favourite;
  turn = turn.then(balance, balance);
}

export function enrol(figure: Sleeper): void {
  figures.add(figure);
  observer.observe(figure);
}

export function withdraw(figure: Sleeper): void {
  figures.delete(figure);
  near.delete(figure);
  observer.unobserve(figure);
  review();
}
