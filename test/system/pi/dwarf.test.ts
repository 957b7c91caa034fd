/** Reads what real compilers write, and checks it against LLVM's reading of the same file. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { showValue } from '../../../src/debug/values.ts';
import { ElfDebugInfo, imageParts, readElf } from '../../../src/machines/pi/elf/index.ts';
import { scratch } from '../../support/cli.ts';
import { isProgramMissing } from '../../support/programs.ts';

const GCC = 'aarch64-linux-gnu-gcc';
const PAINT = fileURLToPath(new URL('../../pi/debug/paint', import.meta.url));
const isMissing = [GCC, 'clang', 'ld.lld', 'llvm-symbolizer'].some((name) =>
  isProgramMissing(name),
);
const run = (command, input) => {
  const [program, ...words] = command.split(' ');
  return execFileSync(program, words, { cwd: PAINT, encoding: 'utf8', input, stdio: 'pipe' });
};

function build(options) {
  const path = join(scratch(), 'paint.elf');
  const linking = '-nostdlib -static -Wl,-n,-T,link.ld,--unresolved-symbols=ignore-all';
  run(`${options} -ffreestanding -fno-pie ${linking} -o ${path}`);
  const elf = readElf(new Uint8Array(readFileSync(path)));
  return { path, elf, info: new ElfDebugInfo(elf) };
}

const CLANG = 'clang -fuse-ld=lld --target=aarch64-linux-gnu';

test
  .skipIf(isMissing)
  .each([
    `${GCC} -gdwarf-2 -gstrict-dwarf -O0 boot.s`,
    `${GCC} -gdwarf-3 -O2 boot.s`,
    `${GCC} -gdwarf-4 -O3 -gz -ffunction-sections -fno-asynchronous-unwind-tables boot.s`,
    `${GCC} -gdwarf-5 -gdwarf64 -O2 -flto boot.s`,
    `${CLANG} -gdwarf-4 -O0 boot.s`,
    `${CLANG} -gdwarf-5 -O2 -ffunction-sections boot.s`,
    'clang -fuse-ld=lld --target=armv7a-linux-gnueabi -marm -gdwarf-5 -O2',
  ])('%s', (options) => {
  const { path, elf, info } = build(`${options} paint.c`);
  const addresses = info.rows.filter(({ start, end }) => end > start).map(({ start }) => start);
  const answers = run(`llvm-symbolizer --output-style=JSON -e ${path}`, addresses.join('\n'));
  const expected = answers
    .trim()
    .split('\n')
    .map((line) =>
      JSON.parse(line).Symbol.map(({ FileName, Line }) => Line && [normalize(FileName), Line]),
    );
  const linesAt = (address) =>
    info.framesAt(address).map(({ file, line = 0 }) => line && [file, line]);
  expect(addresses.length).toBeGreaterThan(40);
  expect(addresses.map((address) => linesAt(address).reverse())).toEqual(expected);

  const read = (at) => {
    const part = imageParts(elf).findLast(({ address }) => address <= at);
    return part.bytes[at - part.address];
  };
  const show = (name) => {
    const { type, pieces } = info.globals.find((each) => each.name === name);
    return showValue(type, (i) => read(pieces[0].location.address + i));
  };
  expect(show('bar')).toContain(
    '{row: 2, length: 0, heading: LEFT, lit: 1, lean: -3, {colour: 1193046, channels: [86, 52, 18, 0]}',
  );
  if (!options.includes('lto')) expect(show('grid')).toBe('[[1, 2, 3], [4, 5, 6]]');

  // On entry, the first argument is in the first register, and nothing has been pushed.
  const { start } = info.functions.find(({ scope }) => scope.name === 'draw_bar');
  const frame = { register: () => 0x1000n, load: () => 0n, cfa: () => 0x1000n };
  expect(info.localsAt(start, 0, frame).map(({ name }) => name)).toContain('top');
  const [sp, link] = elf.pointerBytes === 8 ? [31, 30] : [13, 14];
  expect(info.unwindRuleAt(start)).toMatchObject({
    cfa: { register: sp, offset: 0 },
    returnAddress: { register: link },
  });
  expect(info.problem).toBeUndefined();
});

test.skipIf(isMissing)('lines in stabs are those in DWARF', () => {
  const [stabs, dwarf] = ['--gstabs', '--gdwarf-2'].map(
    (format) => build(`${GCC} -Wa,${format} boot.s`).info.rows,
  );
  const plain = (rows) =>
    rows.map(({ start, end, line, file }) => [start, end, line, file.slice(-6)]);
  expect(plain(stabs)).toEqual(plain(dwarf));
  expect(stabs).toHaveLength(12);
});
