import * as z from 'zod/mini';
import { BUTTONS, type Button } from '../../../core/input.ts';

const SourceSchema = z.union([
  z.object({ button: z.int() }),
  /** Pressed when the axis has moved from `rest` towards `sign`. */
  z.object({ axis: z.int(), sign: z.number(), rest: z.number() }),
  /** A hat switch (D-pad) that is reported as one axis. `eighth` counts clockwise from up. */
  z.object({ hat: z.int(), eighth: z.int() }),
]);
export const LayoutSchema = z.partialRecord(z.enum(BUTTONS), z.array(SourceSchema));

/** One place in a browser's report of a gamepad. */
export type PadSource = z.infer<typeof SourceSchema>;
export type PadLayout = z.infer<typeof LayoutSchema>;

export type PadReport = Pick<Gamepad, 'id' | 'mapping' | 'axes'> & {
  readonly buttons: readonly { readonly pressed: boolean }[];
};

const FACE: readonly Button[] = ['b', 'a', 'y', 'x', 'l', 'r', 'select', 'start'];
const STANDARD_FACE = [0, 1, 2, 3, 4, 5, 8, 9];
/** Most unbranded SNES-style pads, and so the guess for an unknown one. */
const COMMON_FACE = [2, 1, 3, 0, 4, 5, 8, 9];
const OTHER_FACES: Record<string, number[]> = {
  '0583:2060': [1, 0, 3, 2, 4, 5, 6, 7],
  '2dc8:ab21': [1, 0, 4, 3, 6, 7, 10, 11],
  '057e:2017': STANDARD_FACE,
};

/** `vendor:product`, from Chrome's or Firefox's wording, or else the whole name. */
export function padModel(id: string): string {
  const match =
    /Vendor: ([\da-f]+) Product: ([\da-f]+)/i.exec(id) ??
    /^([\da-f]{1,4})-([\da-f]{1,4})-/i.exec(id);
  return match ? `${match[1].padStart(4, '0')}:${match[2].padStart(4, '0')}`.toLowerCase() : id;
}

/** The layout to use for a pad that the player has not set up. */
export function knownLayout({ id, mapping, axes }: PadReport): PadLayout {
  const model = padModel(id);
  const standard = mapping === 'standard';
  const face = standard ? STANDARD_FACE : (OTHER_FACES[model] ?? COMMON_FACE);
  const layout: PadLayout = {};
  const add = (button: Button, source: PadSource): void => {
    layout[button] = [...(layout[button] ?? []), source];
  };
  for (const [i, button] of FACE.entries()) add(button, { button: face[i] });
  if (standard) {
    add('l', { button: 6 });
    add('r', { button: 7 });
  }

  const xAxes = [0];
  if (!standard && model === '0079:0011') xAxes.push(3);
  // Linux reports a hat as two more axes after the sticks.
  else if (!standard && (axes.length === 6 || axes.length === 8)) xAxes.push(axes.length - 2);

  for (const [i, button] of (['up', 'down', 'left', 'right'] as const).entries()) {
    add(button, standard ? { button: 12 + i } : { hat: 9, eighth: [0, 4, 6, 2][i] });
    for (const x of xAxes) add(button, { axis: i < 2 ? x + 1 : x, sign: i % 2 ? 1 : -1, rest: 0 });
  }
  return layout;
}
