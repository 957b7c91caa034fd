import { expect, test } from 'vitest';
import { applyScreenUpdate, ScreenDiffer } from '../../src/core/screen-update.ts';
import { packedLayout } from '../../src/devices/displays/pixel-layout.ts';
import { WrittenRows } from '../../src/devices/displays/written-rows.ts';

const blank = () => ({
  look: 'led',
  width: 2,
  height: 5,
  pixels: new Uint8Array(10),
  palette: [0, 1],
});

test('only the rows that differ are sent, and the receiver marks just those', () => {
  const [differ, screen] = [new ScreenDiffer(), blank()];
  const first = applyScreenUpdate(null, differ.update(screen));
  screen.pixels.set([1, 0, 0, 1, 0, 0, 0, 0, 1, 1]);
  const update = differ.update(screen);
  expect(update).toEqual({
    bands: [
      { top: 0, bottom: 2 },
      { top: 4, bottom: 5 },
    ],
    pixels: Uint8Array.of(1, 0, 0, 1, 1, 1),
  });
  const shown = applyScreenUpdate(first, update);
  expect([shown.pixels, [...shown.rowVersions]]).toEqual([screen.pixels, [1, 1, 0, 0, 1]]);
});

test.each([{ cell: { width: 5, height: 8 } }, { dotSize: 4 }, { pins: 'E' }, { look: 'oled' }])(
  'a change of appearance sends the format again: %o',
  (change) => {
    const differ = new ScreenDiffer();
    differ.update(blank());
    expect(differ.update({ ...blank(), ...change })).toMatchObject({ format: change });
  },
);

test('a palette counts by its colours, and a change of them sends the whole picture', () => {
  const [differ, screen] = [new ScreenDiffer(), blank()];
  differ.update(screen);
  expect(differ.update(blank())).toBeNull();
  screen.palette[1] = 7;
  expect(differ.update(screen)).toMatchObject({
    format: { palette: [0, 7] },
    pixels: screen.pixels,
  });
});

test('rows are compared only where their versions have moved on', () => {
  const [differ, screen] = [new ScreenDiffer(), { ...blank(), rowVersions: new Uint32Array(5) }];
  differ.update(screen);
  screen.pixels.fill(1);
  screen.rowVersions[3]++;
  expect(differ.update(screen).bands).toEqual([{ top: 3, bottom: 4 }]);
});

test('exact versions are trusted, until a screen comes without them', () => {
  const differ = new ScreenDiffer();
  const screen = { ...blank(), rowVersions: new Uint32Array(5), hasExactVersions: true };
  differ.update(screen);
  screen.rowVersions[3]++;
  expect([differ.update(screen).bands, differ.update(screen)]).toEqual([
    [{ top: 3, bottom: 4 }],
    null,
  ]);
  expect(differ.update(blank()).bands).toEqual([{ top: 0, bottom: 5 }]);
});

test('written memory gives the rows that it touches, and a page flip gives them all', () => {
  let written = [];
  const rows = new WrittenRows(() => written);
  const visit = (start) => {
    const visited = [];
    rows.update(packedLayout(start, 1000, 100, 32), (row) => visited.push(row) > 0 && row !== 1);
    return visited;
  };
  expect([visit(8).length, visit(8)]).toEqual([100, []]);
  written = [{ start: 4007, end: 8009 }];
  expect(visit(8)).toEqual([0, 1, 2]);
  // Row 1 was found as it was.
  expect([...rows.versions.slice(0, 4)]).toEqual([2, 0, 2, 1]);
  written = [];
  expect(visit(400_008)).toHaveLength(100);
});
