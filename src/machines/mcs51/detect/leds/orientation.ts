/** Turns and mirrors a matrix so that its game moves as the names of its keys say, and falls down. */
import type { Detections, SettingValues } from '../../../../core/settings.ts';
import { DIRECTIONS, type Direction, type View, viewed } from './moves.ts';
import type { SteeringKeys } from './steering.ts';

/** The plainest first. */
export const VIEWS: readonly View[] = [0, 180, 90, 270].flatMap((turn) =>
  [false, true].map((mirror) => ({ turn, mirror })),
);

/** Pictures are stored as they are read, so a scan starts at the top or at the left. */
export function followsScan(view: View): boolean {
  return ['down', 'right'].includes(viewed('down', view));
}

/** `named` has the keys that the source names. A known board is the right way up already. */
export function findView(
  { keys, wentAfter, gravity }: SteeringKeys,
  named: ReadonlyMap<Direction, number>,
  isKnownBoard: boolean,
): View & { readonly evidence: string } {
  // Where things fall, the key called up turns the piece.
  const agreeing = (view: View): number =>
    [...keys].filter(
      ([way, key]) =>
        named.get(viewed(way, view)) === key && !(gravity && viewed(way, view) === 'up'),
    ).length;
  const hinted = (view: View): boolean =>
    !isKnownBoard && [...wentAfter].some(([key, way]) => named.get(viewed(way, view)) === key);
  const falls = (view: View): boolean =>
    !isKnownBoard && !!gravity && viewed(gravity, view) === 'down';
  const keyFor = (way: Direction, view: View): number =>
    [...keys].find(([each]) => viewed(each, view) === way)?.[1] ?? Number.NaN;
  // With nothing else to go on, keys are usually wired in the order up, down, left, right.
  const inOrder = (view: View, ...ways: Direction[]): boolean =>
    ways.slice(1).every((way, i) => keyFor(way, view) === keyFor(ways[i], view) + 1);
  // The scan settles its own axis, so the keys for that one may be either way round.
  const hasUsualKeys = (view: View): boolean =>
    inOrder(view, 'up', 'down', 'left', 'right') ||
    (viewed('down', view) === 'down'
      ? inOrder(view, 'down', 'up', 'left', 'right')
      : inOrder(view, 'up', 'down', 'right', 'left'));
  const isUsual = (view: View): boolean =>
    !isKnownBoard &&
    (gravity
      ? falls(view) && inOrder(view, 'left', 'right')
      : followsScan(view) && hasUsualKeys(view));
  const score = (view: View): number =>
    8 * agreeing(view) + 4 * Number(falls(view)) + 2 * Number(hinted(view)) + Number(isUsual(view));
  const [view] = VIEWS.toSorted((a, b) => score(b) - score(a));
  if (agreeing(view) > 0) return { ...view, evidence: 'so that the keys move as they are named' };
  if (falls(view)) return { ...view, evidence: 'so that the pieces fall down' };
  return {
    ...view,
    evidence: isUsual(view) ? 'a guess, from the order of the keys' : 'as it is wired',
  };
}

/** Arrows that were seen to move the picture follow it when the user turns or mirrors it. */
export function withArrowsInView(pad: Detections, values: SettingValues): Detections {
  if (!pad.turn) return pad;
  const found = { turn: Number(pad.turn.value), mirror: pad.mirror.value === true };
  const chosen = { turn: Number(values.turn), mirror: values.mirror === true };
  const rest = Object.entries(pad).filter(([name]) => !DIRECTIONS.some((each) => each === name));
  const arrows = DIRECTIONS.flatMap((way) => {
    const key = pad[viewed(way, found)];
    return key ? [[viewed(way, chosen), key] as const] : [];
  });
  return Object.fromEntries([...rest, ...arrows]);
}
