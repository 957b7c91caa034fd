import type { Detections } from '../../../../../core/settings.ts';
import { decodeT6963c } from '../../../../../debug/lcd/t6963c.ts';
import { GRAPHICS, T6963c, TEXT } from '../../../../../devices/displays/t6963c.ts';
import { microsecondsOf } from '../../part.ts';
import type { LcdByte } from '../links/link.ts';
import type { LcdType } from './type.ts';

/** The usual panels, by the bytes in a row of their areas: the width, and the font's width. */
const PANELS = new Map([
  [16, [128, 8]],
  [20, [160, 8]],
  [21, [128, 6]],
  [22, [128, 6]],
  [27, [160, 6]],
  [40, [240, 6]],
]);

export const T6963C: LcdType<T6963c> = {
  name: 't6963c',
  buses: ['8080', 'mapped'],
  settings: ['size', 'font_width', 'rst'],
  invertsRs: true,
  sizes: {
    usual: '240x128',
    form: 'from 64x32 to 320x240, such as 240x128',
    fits: ({ width, height }) => width >= 64 && width <= 320 && height >= 32 && height <= 240,
  },
  switchOn: '0x98 for graphics, 0x94 for text or 0x9C for both',
  startUp: [
    {
      without: 'never sets the width of the text area, so its rows are in the wrong places',
      remedy: 'Send the number of columns, 0 and command 0x41 at start-up.',
      isTakenBy: (command) => command === 0x41,
      isNeeded: ({ registers }) => (registers.shown & (TEXT | GRAPHICS)) === TEXT,
    },
    {
      without: 'never sets the width of the graphics area, so its rows are in the wrong places',
      remedy: 'Send the number of bytes in a row, 0 and command 0x43 at start-up.',
      isTakenBy: (command) => command === 0x43,
      isNeeded: ({ registers }) => (registers.shown & (TEXT | GRAPHICS)) === GRAPHICS,
    },
  ],
  signature: {
    valid: /2[124]|4[0-3]|[89a-f]./,
    opening: /2[124]|[489]./,
    landmarks: [
      [/(?:DD|GG) 4([0-3]) (?:DD|GG) 4(?!\1)[0-3] /, 6],
      [/(DD|GG) 24 (b0 (DD|GG) b2|(DD|GG) c0) /, 6],
    ],
  },
  measure,
  create: ({ size, fontWidth }, { chip }) =>
    new T6963c(size.width, size.height, fontWidth, microsecondsOf(chip)),
  chips: (device) => [device],
  decoder: decodeT6963c,
};

/** Pins on the module fix its size and font, but firmware sets its areas to suit them. */
function measure(bytes: readonly LcdByte[]): Detections {
  const lcd = new T6963c(128, 128, 8, () => 0);
  for (const { isData, byte } of bytes) {
    if (isData) lcd.write(byte);
    else lcd.command(byte);
  }
  const [textStart, textWidth, graphicsStart, graphicsWidth] = lcd.areas;
  const { shown } = lcd.registers;
  const panel = PANELS.get((shown & TEXT && !(shown & GRAPHICS) ? 0 : graphicsWidth) || textWidth);
  if (!panel) return {};
  const [width, fontWidth] = panel;
  // Most panels that are 128 dots wide are 64 high. The text may lie just below the graphics.
  const lowerHalf = graphicsStart + 64 * graphicsWidth;
  const end =
    textStart >= lowerHalf
      ? Math.min(textStart, lowerHalf + 64 * graphicsWidth)
      : lowerHalf + 64 * graphicsWidth;
  const height = width > 128 || lcd.ram.subarray(lowerHalf, end).some(Boolean) ? 128 : 64;
  const evidence = 'from the width of its areas';
  return {
    size: { value: `${width}x${height}`, evidence },
    font_width: { value: fontWidth, evidence },
  };
}
