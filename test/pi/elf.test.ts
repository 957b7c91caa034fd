import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { showValue } from '../../src/debug/values.ts';
import {
  ElfDebugInfo,
  ElfError,
  findSources,
  matchesImage,
  readElf,
} from '../../src/machines/pi/elf/index.ts';
import { imageOf, paintFile } from './debug/paint.ts';

const bytes = paintFile('O2.elf');
const elf = readElf(bytes);
const addressOf = (name) => elf.symbols.find((each) => each.name === name).address;

test('an address has a function, a file and a line', () => {
  const info = new ElfDebugInfo(elf);
  expect(elf).toMatchObject({ machine: 'aarch64', entry: 0x80000, interpreter: undefined });
  expect(info.locate(addressOf('bump') + 4)).toEqual({
    function: 'bump',
    file: 'C:/Users/student/Paint/boot.s',
    line: 16,
  });
  expect(info.locate(addressOf('grid'))).toEqual({});
  expect(info.problem).toBeUndefined();
});

test('an ELF file matches only the image that it makes', () => {
  const image = imageOf(bytes);
  expect(matchesImage(elf, image)).toBe(true);
  expect(matchesImage(elf, Uint8Array.of(...image, 0, 0, 0))).toBe(true);
  const others = [
    Uint8Array.of(...image, 0, 7),
    image.subarray(0, 100),
    image.with(addressOf('grid') - 0x80000, 9),
    imageOf(paintFile('O0.elf')),
  ];
  expect(others.filter((other) => matchesImage(elf, other))).toEqual([]);
});

describe('a damaged file', () => {
  test('says so when it is cut short', () => {
    for (const length of [5, 40, 100, bytes.length - 10]) {
      expect(() => readElf(bytes.subarray(0, length))).toThrow(/^is damaged: .* cut short/);
    }
  });

  test('keeps its symbols when its debug information is lost', () => {
    const { bytes: section } = elf.sections.find(({ name }) => name === '.debug_abbrev');
    const copy = bytes.slice().fill(0xff, section.byteOffset, section.byteOffset + section.length);
    const info = new ElfDebugInfo(readElf(copy));
    expect(info.problem).toMatch(/damaged: its .debug_abbrev section/);
    expect(info.locate(addressOf('main'))).toEqual({ function: 'main' });
  });

  test('gives an answer or an ElfError, whichever bytes are changed', { tags: ['slow'] }, () => {
    const random = new Random(1);
    const frame = { register: () => 0x70000n, load: () => 1n, cfa: () => 0x70000n };
    const outcomes = new Set();
    for (let round = 0; round < 400; round++) {
      const copy = bytes.slice();
      for (let i = 0; i < 6; i++) copy[random.below(copy.length)] = random.below(256);
      try {
        const info = new ElfDebugInfo(readElf(copy));
        for (let pc = 0x80000; pc < 0x80300; pc += 28) {
          info.unwindRuleAt(pc);
          const locals = info.localsAt(pc, info.framesAt(pc).length - 1, frame);
          for (const { type } of [...locals, ...info.globals]) showValue(type, () => 1);
        }
        outcomes.add(info.problem ? 'partly read' : 'read');
      } catch (error) {
        if (!(error instanceof ElfError)) throw error;
        outcomes.add('refused');
      }
    }
    expect(outcomes).toEqual(new Set(['read', 'partly read', 'refused']));
  });
});

test.each([
  ['by name, in any case', ['C:/Users/a/Game/Main.C'], ['main.c'], ['main.c']],
  ['by the longest ending', ['/h/g/b/util.c'], ['a/util.c', 'b/util.c'], ['b/util.c']],
  ['in the copy that has the ELF file', ['/h/old/m.c'], ['new/m.c', 'old/m.c'], ['new/m.c']],
  ['not where two fit alike', ['/h/m.c'], ['a/m.c', 'b/m.c'], [undefined]],
  ['not outside the folder', ['/etc/passwd', '../../m.c'], ['main.c'], [undefined, undefined]],
  ['not for a library', ['/libc/s.c', '/h/src/s.c'], ['src/s.c'], [undefined, 'src/s.c']],
])('a source file is found %s', (_, built, paths, expected) => {
  const found = findSources(built, paths, 'new/build/kernel8.elf');
  expect(built.map((path) => found.get(path))).toEqual(expected);
});
