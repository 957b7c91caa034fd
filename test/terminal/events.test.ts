import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EventParser, textOf } from '../../src/hosts/terminal/events.ts';

const parse = (text) => new EventParser().feed(text);

const CASES = [
  ['w', { key: 'w', code: 'KeyW', action: 'press', kind: 'byte' }],
  ['W', { key: 'W', code: 'KeyW' }],
  ['蛇', { key: '蛇' }],
  ['🐍', { key: '🐍' }],
  [' ', { key: ' ', code: 'Space' }],
  ['\r', { key: 'Enter', ctrl: false }],
  ['\x7f', { key: 'Backspace' }],
  ['\b', { key: 'Backspace' }],
  ['\x03', { key: 'c', ctrl: true }],
  ['\x1bx', { key: 'x', alt: true }],
  ['\x1b[A', { key: 'ArrowUp', action: 'press', kind: 'function' }],
  ['\x1bOD', { key: 'ArrowLeft' }],
  ['\x1bOQ', { key: 'F2' }],
  ['\x1b[[B', { key: 'F2' }],
  ['\x1b[5~', { key: 'PageUp' }],
  ['\x1b[1;1:3A', { key: 'ArrowUp', action: 'release' }],
  ['\x1b[119u', { key: 'w', code: 'KeyW', action: 'press', kind: 'character' }],
  ['\x1b[119;1:2u', { key: 'w', action: 'repeat' }],
  ['\x1b[119;2:3u', { key: 'W', code: 'KeyW', action: 'release' }],
  ['\x1b[99;5u', { key: 'c', ctrl: true, alt: false }],
  ['\x1b[99;197u', { key: 'c', ctrl: true, alt: false }],
  ['\x1b[1089::99;5u', { key: 'c', ctrl: true }],
  ['\x1b[1094::119;;1094u', { key: 'ц', code: 'KeyW' }],
  ['\x1b[49:33;2;33u', { key: '!', code: 'Digit1' }],
  ['\x1b[0;;233u', { key: 'é' }],
  ['\x1b[127;129:3u', { key: 'Backspace', action: 'release', alt: false, kind: 'editing' }],
  ['\x1b[27u', { key: 'Escape' }],
  ['\x1b[57414u', { key: 'Enter' }],
  ['\x1b[57441;2u', { key: 'Shift' }],
  ['\x1b[?0u', { type: 'kitty' }],
  ['\x1b[?62;22c', { type: 'attributes' }],
  ['\x1b[O', { type: 'blur' }],
  ['\x1b[<2;10;5M', { type: 'mouse', column: 9, row: 4, pressed: 2, released: 0 }],
  ['\x1b[<0;1;1m', { pressed: 0, released: 1 }],
  ['\x1b[<32;2;1M', { column: 1, pressed: 0, released: 0 }],
  ['\x1b[<64;1;1M', { wheelX: 0, wheelY: -1, pressed: 0 }],
];

test.each(CASES)('reads %j', (text, event) => {
  expect(parse(text)).toMatchObject([event]);
});

test('keys are the same however the reads cut them', () => {
  const sequences = fc.array(fc.constantFrom(...CASES), { minLength: 1 });
  const property = fc.property(sequences, fc.infiniteStream(fc.nat(6)), (cases, lengths) => {
    const parser = new EventParser();
    const rest = [...cases.map(([text]) => text).join('')];
    const events = [];
    while (rest.length > 0)
      events.push(...parser.feed(rest.splice(0, lengths.next().value).join('')));
    expect(events).toMatchObject(cases.map(([, event]) => event));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a lone ESC is the Escape key only once nothing has followed', () => {
  const parser = new EventParser();
  expect(parser.feed('\x1b')).toEqual([]);
  expect(parser.settle()).toMatchObject([{ key: 'Escape' }]);
  parser.feed('\x1b[1;');
  expect(parser.settle()).toEqual([]);
  expect(parser.feed('1:3B')).toMatchObject([{ key: 'ArrowDown', action: 'release' }]);
  expect(parse('\x1b\x1b[A')).toMatchObject([{ key: 'Escape' }, { key: 'ArrowUp' }]);
});

test('unknown sequences type nothing', () => {
  expect(parse('\x1b[I\x1b[24~\x1b[57358u\x1b[99999999999u\x1b[<;M\x1b[>0;1c')).toEqual([]);
  expect(parse('\x1b[A\x01\x1bx\tq').map(textOf).join('')).toBe('q');
});

test('Ctrl+C gets through whatever came before it', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'\x1b\x1b[[O<?;:19uM~ é'), maxLength: 400 });
  const property = fc.property(noise, (text) => {
    expect(parse(`${text}\x03`).at(-1)).toMatchObject({ key: 'c', ctrl: true, alt: false });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
