import xterm from '@xterm/headless';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import snake from '../../src/games/snake/index.ts';
import snesk from '../../src/games/snesk/index.ts';
import { Canvas } from '../../src/hosts/terminal/canvas.ts';
import { ColourEncoder, colourDepth } from '../../src/hosts/terminal/colours.ts';
import { MOSAICS } from '../../src/hosts/terminal/mosaic.ts';
import { drawPicture } from '../../src/hosts/terminal/picture.ts';
import { shrink } from '../../src/hosts/terminal/scale.ts';
import { lastRows } from '../../src/hosts/terminal/transcript.ts';
import { play } from '../support/play.ts';

const SIZE = { columns: 12, rows: 3 };
const ROOM = { columns: 80, rows: 22 };

test('a terminal that is sent only the changes shows each picture whole', {
  tags: ['slow'],
}, async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab ▀蛇'), maxLength: 8 });
  const write = fc.tuple(fc.nat(11), fc.nat(2), text, fc.constantFrom('', '31', '32'));
  const property = fc.asyncProperty(fc.array(fc.array(write)), async (frames) => {
    const terminal = new xterm.Terminal({ cols: 12, rows: 3, allowProposedApi: true });
    let before = null;
    for (const writes of frames) {
      const canvas = new Canvas(SIZE);
      for (const each of writes) canvas.write(...each);
      await new Promise((done) => terminal.write(`\x1b[?7l${canvas.changesFrom(before)}`, done));
      for (const [i, glyph] of canvas.glyphs.entries()) {
        if (glyph === '') continue;
        const cell = terminal.buffer.active.getLine(Math.floor(i / 12)).getCell(i % 12);
        expect(cell.getChars() || ' ').toBe(glyph);
        const style = cell.isFgDefault() ? '' : `3${cell.getFgColor()}`;
        if (glyph !== ' ') expect(style).toBe(canvas.styles[i]);
      }
      before = canvas;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('one changed cell is one small update, and none is none', () => {
  const [before, after] = [new Canvas(SIZE), new Canvas(SIZE)];
  before.write(0, 1, 'score 10');
  after.write(0, 1, 'score 11');
  expect(after.changesFrom(before)).toBe('\x1b[?2026h\x1b[2;8H1\x1b[0m\x1b[?2026l');
  expect(after.changesFrom(after)).toBe('');
});

test('no text puts a control or an invisible mark on the canvas', () => {
  const canvas = new Canvas({ columns: 20, rows: 1 });
  canvas.write(0, 0, 'a\x1b\x07\x9b\u202e\u2028\ud800e\u0301\x7f');
  expect(canvas.glyphs.join('').trim()).toBe('a�����e\u0301�');
});

test('shrinking keeps a single dot anywhere, light on dark or dark on light', () => {
  const place = fc.nat(96 * 48 - 1);
  const inks = fc.constantFrom([0, 0xffff00], [0xb4c95a, 0x1d2a14], [0x202020, 0x202060]);
  const property = fc.property(place, inks, fc.integer({ min: 2, max: 9 }), (at, ink, factor) => {
    const dots = new Uint32Array(96 * 48).fill(ink[0]);
    dots[at] = ink[1];
    const small = shrink({ width: 96, height: 48, dots }, factor);
    const block = Math.floor(at / 96 / factor) * small.width + Math.floor((at % 96) / factor);
    expect([...small.dots.keys()].filter((i) => small.dots[i] === ink[1])).toEqual([block]);
  });
  fc.assert(property, { seed: 1 });
});

test('shrinking keeps a dark dot inside a light area of a dark screen', () => {
  const dots = new Uint32Array(64 * 64).map((_, i) => (i % 64 < 16 && i < 1024 ? 0xffffff : 0));
  dots[7 * 64 + 7] = 0;
  expect([
    ...shrink({ width: 64, height: 64, dots }, 2).dots.subarray(3 * 32 + 2, 3 * 32 + 5),
  ]).toEqual([0xffffff, 0, 0xffffff]);
});

test('sextants and braille have the code points that Unicode gives them', () => {
  const sextants = [1, 20, 21, 22, 41, 42, 43, 62, 63].map(MOSAICS.sextants.glyph).join('');
  expect(sextants).toBe('\u{1fb00}\u{1fb13}▌\u{1fb14}\u{1fb27}▐\u{1fb28}\u{1fb3b}█');
  expect([1, 2, 4, 64, 128, 255].map(MOSAICS.braille.glyph).join('')).toBe('⠁⠈⠂⡀⢀⣿');
});

test.each([
  ['sextants', 22],
  ['braille', 16],
])('as %s, an LCD shows every dot at 80x24', (view, rows) => {
  const screen = play(snake).machine.screen();
  const { canvas, shrunk } = drawPicture(
    { screen, cells: null, room: ROOM, view },
    new ColourEncoder(1),
  );
  expect([canvas.columns, canvas.rows, shrunk]).toEqual([64, rows, undefined]);
  const { across, down, glyph } = MOSAICS[view];
  const patterns = new Map(Array.from({ length: 1 << (across * down) }, (_, n) => [glyph(n), n]));
  const shown = screen.pixels.map((_, i) => {
    const [x, y] = [i % 128, i >> 7];
    const pattern = patterns.get(canvas.glyphs[Math.floor(y / down) * 64 + (x >> 1)]);
    return (pattern >> ((y % down) * across + (x & 1))) & 1;
  });
  expect(shown).toEqual(screen.pixels);
});

test('few colours keep their hue, and none that can be seen becomes the background', () => {
  const sixteen = new ColourEncoder(4);
  expect(sixteen.style(0x36d161, 0x12152a, 0x12152a)).toBe('32;40');
  expect(sixteen.style(0x000050, 0, 0)).not.toBe('30;40');
  expect(new ColourEncoder(8).style(0xff0000, 0x080808, 0)).toBe('38;5;196;48;5;232');
});

test.each([
  [{ COLORTERM: 'truecolor', TMUX: '1' }, 24],
  [{ TERM: 'xterm-kitty' }, 24],
  [{ TERM: 'xterm-256color' }, 8],
  [{ COLORTERM: 'truecolor', NO_COLOR: '1' }, 1],
])('%j has %i bits of colour', (env, depth) => {
  expect(colourDepth(env, 8)).toBe(depth);
});

test('the console folds long lines, wide characters and tabs', () => {
  expect(lastRows('gone\n\na\tb\r\n蛇蛇蛇蛇蛇x', 10, 4)).toEqual([
    '',
    'a       b',
    '蛇蛇蛇蛇蛇',
    'x',
  ]);
  expect(lastRows('\n', 10, 5)).toEqual(['', '']);
});

test.each([
  ['Snake', snake, { grid: 8, level: 9 }, 'YOU WIN!'],
  ['SNESK', snesk, { difficulty: 'easy' }, 'Y O U   W I N !'],
])('the cells of %s fit 80x24 from its title to a win', (_, program, set, words) => {
  const game = play(program, { set, bot: true });
  const won = () => {
    const { columns, rows } = game.machine.cells();
    expect(columns <= ROOM.columns && rows <= ROOM.rows).toBe(true);
    return game.machine.standing.phase === 'won';
  };
  expect(game.until(won, 900_000, 200)).toBe(true);
  expect(String.fromCharCode(...game.machine.cells().characters)).toContain(words);
});
