import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  DotSurface,
  drawCentred,
  drawNumber,
  drawText,
  FONT,
  Glyphs,
  Ks0108Port,
  LcdBoard,
  PiBoard,
  Pixels,
  Sprite,
  StripLcd,
} from '../../src/kit/index.ts';

class Paper extends DotSurface {
  constructor(width, height) {
    super();
    Object.assign(this, { width, height, dots: new Uint8Array(width * height) });
  }
  set(x, y, colour) {
    this.dots[y * this.width + x] = colour;
  }
}

/** A panel that powers up with rubbish in it, and fails if it is misused. */
function panel(width, height, readable) {
  const ram = new Uint8Array(width * Math.ceil(height / 8)).fill(0xa5);
  const at = (x, page) => {
    if (x < 0 || x >= width || page < 0 || page * 8 >= height) throw new Error('off the panel');
    return page * width + x;
  };
  const port = {
    width,
    height,
    readable,
    read: (x, page) => (readable ? ram[at(x, page)] : expect.unreachable('read')),
    write: (x, page, strip) => ram.set([strip], at(x, page)),
  };
  const dot = (_, i) => (ram[at(i % width, Math.floor(i / width) >> 3)] >> ((i / width) & 7)) & 1;
  return { port, dots: () => Uint8Array.from({ length: width * height }, dot) };
}

function ks0108(readable) {
  const board = new LcdBoard(1, { readable });
  return { port: new Ks0108Port(board), dots: () => board.screen().pixels };
}

const place = fc.integer({ min: -12, max: 140 });
const stroke = fc.tuple(fc.nat(3), place, place, fc.nat(120), fc.nat(30), fc.nat(1));

test.each([
  ['a KS0108, read back', () => ks0108(true)],
  ['a KS0108, write-only', () => ks0108(false)],
  ['132x64, read back', () => panel(132, 64, true)],
  ['132x64, write-only', () => panel(132, 64, false)],
  ['240x128, read back', () => panel(240, 128, true)],
  ['240x128, write-only', () => panel(240, 128, false)],
])('strips give the same picture as dots on %s', (_, make) => {
  fc.assert(
    fc.property(fc.array(stroke, { minLength: 30, maxLength: 40 }), (strokes) => {
      const { port, dots } = make();
      const [lcd, paper] = [new StripLcd(port), new Paper(port.width, port.height)];
      for (const surface of [lcd, paper]) {
        for (const [kind, x, y, width, height, ink] of strokes) {
          if (kind === 0) surface.dot(x, y, ink);
          else if (kind === 1) surface.fill(x, y, width, height, ink);
          else drawText(surface, 'Dots & strips', x, y, ink, kind === 2 ? 1 - ink : undefined);
        }
      }
      expect(Buffer.compare(dots(), paper.dots)).toBe(0);
      expect(lcd.get(20, 20)).toBe(paper.dots[20 * port.width + 20]);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('a fill covers exactly its rectangle', () => {
  const paper = new Paper(3, 20);
  paper.fill(1, 5, 1, 12, 1);
  expect([...paper.dots.keys()].filter((i) => paper.dots[i])).toEqual(
    Array.from({ length: 12 }, (_, row) => (row + 5) * 3 + 1),
  );
});

test('a glyph is one 64-bit value, and is drawn as it was written', () => {
  const rows = ['##......', ...Array(6).fill('........'), '.......#'];
  const glyphs = new Glyphs(rows.join('\n'));
  expect([...glyphs.values]).toEqual([0x8000000000000101n]);
  const paper = new Paper(8, 8);
  glyphs.draw(paper, 0, 0, 0, 1, 2);
  expect(paper.dots.join('')).toBe(rows.join('').replaceAll('#', '1').replaceAll('.', '2'));
  expect(() => new Glyphs(rows.slice(1).join('\n'))).toThrow('Glyph 0 is not 8 rows');
});

test('the font has a different shape for every printable character', () => {
  expect(new Set(FONT.values).size).toBe(95);
});

test.each([
  [42, '042'],
  [1234, '999'],
])('the number %i is drawn as %s', (value, text) => {
  const [number, written] = [new Paper(24, 8), new Paper(24, 8)];
  drawNumber(number, value, 3, 0, 0, 1);
  drawText(written, text, 0, 0, 1);
  expect(number.dots).toEqual(written.dots);
});

test('fractions round down, and whatever is off the surface or no number is left out', () => {
  const sprite = new Sprite('#.\n##', { '#': 1 });
  const draw = (surface, x, y) => {
    surface.fill(x, y, 9, 3, 1);
    surface.outline(x, y + 5, 6, 4, 1);
    surface.dot(x + 12, y, 1);
    sprite.draw(surface, x + 14, y);
    drawCentred(surface, 'Hi', x, y + 10, 1);
  };
  const place = fc.oneof(
    fc.integer({ min: -80, max: 560 }).map((quarters) => quarters / 4),
    fc.constantFrom(Number.NaN, 2 ** 32, -1e12),
  );
  fc.assert(
    fc.property(place, place, (x, y) => {
      const [paper, lcd] = [new Paper(128, 64), ks0108(true)];
      const pi = new PiBoard(1, { width: 128, height: 64, palette: [0, 1] });
      if (Math.abs(x + y) < 1000) draw(paper, Math.floor(x), Math.floor(y));
      draw(new StripLcd(lcd.port), x, y);
      draw(new Pixels(pi), x, y);
      expect(Buffer.compare(lcd.dots(), paper.dots)).toBe(0);
      expect(Buffer.compare(pi.screen().pixels, paper.dots)).toBe(0);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a sprite lets the background through, and an outline is hollow', () => {
  const paper = new Paper(4, 3);
  paper.outline(0, 0, 4, 3, 1);
  new Sprite('r.\n.g', { r: 2, g: 3 }).draw(paper, 0, 0);
  expect(paper.dots.join('')).toBe('211113011111');
  expect(() => new Sprite('##\n#', { '#': 1 })).toThrow('Row 2 of the sprite');
});

test('the LCD board knows what is held, apart from what was pressed', () => {
  const board = new LcdBoard(1);
  for (const [index, down] of [
    [0, true],
    [4, true],
    [0, false],
  ])
    board.setControl(index, down);
  expect([board.takePresses(), board.takePresses(), board.held]).toEqual([17, 0, 16]);
});
