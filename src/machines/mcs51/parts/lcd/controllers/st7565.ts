import type { Detections } from '../../../../../core/settings.ts';
import { decodeSt7565 } from '../../../../../debug/lcd/st7565.ts';
import { COLUMNS, LINES, St7565 } from '../../../../../devices/displays/st7565.ts';
import type { LcdByte } from '../links/link.ts';
import { pagedMemory } from './paged-memory.ts';
import { type LcdType, PAGED } from './type.ts';

/** A rectangle this wide that is written all over is the whole screen being cleared. */
const MIN_WIDTH = 96;

export const ST7565: LcdType<St7565> = {
  name: 'st7565',
  buses: ['spi', 'parallel', '8080', 'mapped'],
  settings: ['size', 'first_column', 'upright', 'rst'],
  sizes: {
    usual: '132x64',
    form: 'from 64x16 to 132x64',
    fits: ({ width, height }) => width >= 64 && width <= COLUMNS && height >= 16 && height <= LINES,
  },
  switchOn: '0xAF',
  startUp: [
    {
      without: 'never switches the power circuits on. Most real modules would stay blank',
      remedy: 'Send command 0x2F at start-up, after any reset.',
      // A module with a supply of its own needs only the last of the three, the follower.
      isTakenBy: (command, { pending }) => pending === 0 && (command & 0xf9) === 0x29,
    },
  ],
  graphics: pagedMemory(COLUMNS * 9, [0xaf]),
  signature: {
    valid: /[0-7a].|b[0-8]|c[08]|e[023e]|81|f[8a]/,
    opening: /a[0-3ef]|e2|2[c-f]/,
    landmarks: [...PAGED, [/a[23] /, 1], [/2f /, 1.5], [/e2 /, 0.5]],
  },
  measure,
  create: ({ size, firstColumn, upright }) =>
    new St7565({
      ...size,
      firstColumn: Math.min(firstColumn, COLUMNS - size.width),
      reversesColumns: upright.startsWith('a1'),
      reversesRows: upright.endsWith('c8'),
    }),
  chips: (device) => [device],
  decoder: decodeSt7565,
};

/** Glass is bonded either way round, so the directions of the first drawing are taken as upright. */
function measure(bytes: readonly LcdByte[]): Detections {
  const lcd = new St7565({
    width: COLUMNS,
    height: LINES,
    firstColumn: 0,
    reversesColumns: false,
    reversesRows: false,
  });
  const written = new Set<number>();
  let upright: string | undefined;
  const directions = (): string => `a${Number(lcd.reversesColumns)}c${lcd.reversesRows ? 8 : 0}`;
  for (const { isData, byte } of bytes) {
    if (!isData) {
      lcd.command(byte);
      continue;
    }
    if (byte !== 0) upright ??= directions();
    const output = lcd.reversesColumns ? COLUMNS - 1 - lcd.column : lcd.column;
    if (lcd.address >= 0 && lcd.page < LINES / 8) written.add(lcd.page * COLUMNS + output);
    lcd.write(byte);
  }
  const found = {
    upright: { value: upright ?? directions(), evidence: 'as the firmware sets it' },
  };
  const columns = [...written].map((address) => address % COLUMNS);
  const [first, pages] = [Math.min(...columns), 1 + Math.floor(Math.max(...written) / COLUMNS)];
  const width = Math.max(...columns) + 1 - first;
  if (!(width >= MIN_WIDTH && pages >= 4 && written.size === width * pages)) return found;
  const evidence = 'from the area that it clears';
  return {
    ...found,
    size: { value: `${width}x${8 * pages}`, evidence },
    first_column: { value: first, evidence },
  };
}
