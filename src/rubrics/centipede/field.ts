import type { Picture } from '../../check/picture.ts';
import {
  commonest,
  connectedCells,
  distance,
  hueOf,
  LOSING_ROW,
  litCells,
  SIZE,
  xOf,
  yOf,
} from './cells.ts';
import type { Change } from './panel.ts';

/** The colours that a program really uses, which may be the wrong ones. */
export interface GameColours {
  /** The body's first. A head may have its own. */
  readonly segments: readonly number[];
  readonly mushroom: number;
  readonly player?: number;
  /** Unknown until one has been fired. */
  readonly shot?: number;
}

/** What is on the panel. It is immutable, so it also serves as a snapshot. */
export interface Playfield {
  readonly palette: Picture['palette'];
  readonly colours: GameColours;
  /** In the order that they lit, so a lone centipede's tail is first and its head last. */
  readonly segments: readonly number[];
  /** The segments that this picture lit, nearest the old head first. */
  readonly moves: readonly number[];
  /** 1 if the head is going right, and -1 if left. */
  readonly heading: number;
  readonly mushrooms: readonly number[];
  readonly shots: readonly number[];
  readonly player: readonly number[];
  /** The row of the player's tip. */
  readonly top: number;
}

type Cells = readonly number[];
type Role = 'segments' | 'mushrooms' | 'shots' | 'player';

/** A new shot shows within this many rows of the player. */
const MUZZLE_ROWS = 4;
const LARGEST_PLAYER = 25;

/** Tells things apart by where they are and how they moved. `crawl` is where a head has just been. */
export function readField(
  picture: Picture,
  crawl: readonly number[],
  known?: GameColours,
): Playfield {
  const { pixels } = picture;
  const lit = litCells(picture);
  const player = findPlayer(picture, lit);
  const rest = lit.filter((cell) => !player.includes(cell));
  const head = crawl.at(-1);
  const worn = [...new Set(crawl.map((cell) => pixels[cell]))].filter(Boolean);
  const alike = rest.filter((cell) => worn.includes(pixels[cell]));
  const body = head === undefined ? [] : connectedCells(head, alike);
  const others = rest.filter((cell) => !body.includes(cell));
  const green = picture.palette?.findIndex((_, colour) => hueOf(picture, colour) === 'green') ?? 0;
  const mushroom = known?.mushroom ?? commonest(others.map((cell) => pixels[cell])) ?? green;
  // A mushroom that was put on the centipede cuts it in two.
  const cutOff = others.filter((cell) => pixels[cell] === worn[0] && pixels[cell] !== mushroom);
  let heading = yOf(crawl[0] ?? 0) % 2 === 0 ? 1 : -1;
  for (let i = 1; i < crawl.length; i++) heading = headingAfter(heading, crawl[i - 1], crawl[i]);
  return {
    palette: picture.palette,
    colours: { ...known, segments: worn, mushroom, player: pixels[player[0]] ?? known?.player },
    segments: [...cutOff, ...body.reverse()],
    heading,
    mushrooms: others.filter((cell) => pixels[cell] === mushroom),
    moves: [],
    shots: [],
    player,
    top: player.length > 0 ? yOf(player[0]) : SIZE - 2,
  };
}

/** The heading after a move. A drop to the next row reverses it. */
function headingAfter(heading: number, from: number, to: number): number {
  return Math.sign(xOf(to) - xOf(from)) || -heading;
}

/** The largest small patch of one colour at the foot of the panel, in reading order. */
function findPlayer({ pixels }: Picture, lit: readonly number[]): number[] {
  let best: number[] = [];
  for (const cell of lit.filter((each) => yOf(each) > LOSING_ROW + 1).reverse()) {
    const patch = connectedCells(
      cell,
      lit.filter((each) => pixels[each] === pixels[cell]),
    );
    if (patch.length > best.length && patch.length <= LARGEST_PLAYER) best = patch;
  }
  return best.sort((a, b) => a - b);
}

/** The field after the changes of one picture. A list that they leave alone stays the same object. */
export function updateField(field: Playfield, changes: Change[]): Playfield {
  let { colours, segments, mushrooms, shots, player, heading } = field;
  const moves: number[] = [];
  const head = segments.at(-1) ?? 0;
  if (changes.length > 2) changes.sort((a, b) => distance(a.cell, head) - distance(b.cell, head));
  for (const change of changes) {
    const { cell, was, colour } = change;
    const role = colour === 0 ? undefined : roleOf(field, change);
    if (role && field[role].includes(cell)) continue;
    if (was !== 0) {
      if (segments.includes(cell)) segments = without(segments, cell);
      else if (mushrooms.includes(cell)) mushrooms = without(mushrooms, cell);
      else if (shots.includes(cell)) shots = without(shots, cell);
      else if (player.includes(cell)) player = without(player, cell);
    }
    if (role === 'segments') {
      moves.push(cell);
      heading = headingAfter(heading, segments.at(-1) ?? head, cell);
      segments = including(segments, cell);
    } else if (role === 'shots') {
      if (field.colours.shot === undefined) colours = { ...colours, shot: colour };
      shots = including(shots, cell);
    } else if (role === 'mushrooms') mushrooms = including(mushrooms, cell);
    else if (role === 'player') player = including(player, cell);
  }
  const { palette, top } = field;
  return { palette, colours, segments, heading, mushrooms, moves, shots, player, top };
}

// These run at every move, and `toSpliced` allocates a fraction of what a filter or a spread does.
const without = (cells: Cells, cell: number): Cells => cells.toSpliced(cells.indexOf(cell), 1);
const including = (cells: Cells, cell: number): Cells => cells.toSpliced(cells.length, 0, cell);

function roleOf(field: Playfield, { cell, was, colour }: Change): Role {
  const { colours, segments, shots, top } = field;
  const y = yOf(cell);
  if (y >= top && colour === colours.player) return 'player';
  const isSegment = colours.segments.includes(colour);
  if (!isSegment && colour !== colours.mushroom) return 'shots';

  // A shot in another thing's colour is known by its path.
  if ((colours.shot ?? colour) === colour && was === 0) {
    const fired = y >= top - MUZZLE_ROWS && yOf(segments.at(-1) ?? 0) < top - 2 * MUZZLE_ROWS;
    if (fired || shots.includes(cell + SIZE)) return 'shots';
  }
  return isSegment ? 'segments' : 'mushrooms';
}

/** Whether two kinds of thing share a colour, which makes any finding unsure. */
export function hasSharedColour({ segments, mushroom, shot }: GameColours): boolean {
  return segments.includes(mushroom) || shot === mushroom || segments.includes(shot ?? 0);
}

/** The cells of `now` that are not in `before`. */
export function added(before: readonly number[], now: readonly number[]): readonly number[] {
  return before === now ? [] : now.filter((cell) => !before.includes(cell));
}

/** The column of the player's middle, or NaN while there is no player. */
export function playerX({ player }: Playfield): number {
  const across = player.map(xOf);
  return (Math.min(...across) + Math.max(...across)) / 2;
}

/** The player's cells from its top left, as a text that is the same wherever it stands. */
export function playerShape({ player }: Playfield): string {
  const [left, top] = [Math.min(...player.map(xOf)), Math.min(...player.map(yOf))];
  return String(player.map((cell) => cell - left - top * SIZE).sort((a, b) => a - b));
}

/** The row of the lowest mushroom in a column, or -1. */
export function lowestMushroomRow({ mushrooms, top }: Playfield, x: number): number {
  const rows = mushrooms.filter((cell) => xOf(cell) === x && yOf(cell) < top).map(yOf);
  return Math.max(-1, ...rows);
}
