import { expect, test } from 'vitest';
import { Cells } from '../../src/core/cells.ts';
import { joinCells, joinScreens, panelScreen } from '../../src/core/panels.ts';
import { applyScreenUpdate, ScreenDiffer } from '../../src/core/screen-update.ts';

function screenOf(width, height, palette, appearance) {
  const pixels = new Uint8Array(width * height).map((_, at) => (at * at) % palette.length);
  return { ...appearance, width, height, palette, pixels };
}

const text = screenOf(95, 17, [1, 2], {
  look: 'character-lcd',
  pins: 'A K',
  cell: { width: 5, height: 8 },
});
const leds = screenOf(8, 8, [3, 4, 5], { look: 'led', dotSize: 4 });

test('one screen is left as it is', () => {
  expect(joinScreens([text])).toBe(text);
});

test('each panel comes back as the screen that it was, on the host too', () => {
  const joined = applyScreenUpdate(null, new ScreenDiffer().update(joinScreens([text, leds])));
  expect(joined.panels.map((panel) => panelScreen(joined, panel))).toEqual([text, leds]);
});

test('wide panels are stacked and square ones put in a row, with large dots enlarged', () => {
  expect(joinScreens([text, leds])).toMatchObject({
    width: 95,
    height: 53,
    panels: [
      { x: 0, y: 0, scale: 1 },
      { x: 31, y: 21, scale: 4 },
    ],
  });
  expect(joinScreens([leds, leds])).toMatchObject({ width: 20, height: 8 });
});

test('as cells, text stands above a cell for each dot of a small display', () => {
  const words = new Cells();
  words.clear(8, 2);
  words.text(0, 0, 'Hi', 1);
  const joined = joinScreens([text, leds]);
  const cells = joinCells(joined, [words, undefined]);
  expect([cells.columns, cells.rows, String.fromCharCode(cells.characters[0])]).toEqual([
    16,
    11,
    'H',
  ]);
  const colours = [cells.inks[0], cells.papers[3 * 16], cells.papers[3 * 16 + 2]];
  expect(colours.map((code) => joined.palette[code])).toEqual([2, 3, 4]);
  expect(joinCells(joinScreens([text, text]), [words, undefined])).toBeNull();
});
