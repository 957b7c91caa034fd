import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BareCore, ORIGIN } from '../../../pi/bare-core.ts';
import { isProgramMissing } from '../../../support/programs.ts';
import { output, withFiles } from '../tools.ts';
import { FREESTANDING, GCC, LINK, OBJCOPY, onQemu, QEMU } from './tools.ts';

const COMPILERS = [
  { compiler: GCC, options: [], levels: ['-O0', '-O1', '-O2', '-O3', '-Os'] },
  { compiler: 'clang', options: ['--target=aarch64-linux-gnu'], levels: ['-O0', '-O2', '-O3'] },
];
const SOURCE = join(import.meta.dirname, 'workout.c');
const OPTIONS = [...FREESTANDING, '-fno-math-errno', '-mno-outline-atomics'];

for (const { compiler, options, levels } of COMPILERS) {
  describe.skipIf([GCC, QEMU, compiler].some(isProgramMissing))(compiler, () => {
    test.each(levels)('a program built at %s writes what it does on QEMU', (level) => {
      const [image, wanted] = withFiles((path) => {
        output(compiler, [...options, ...OPTIONS, level, '-c', SOURCE, '-o', path('a.o')]);
        output(GCC, [
          ...LINK,
          `-Wl,-z,max-page-size=4096,--section-start=.init=${ORIGIN.toString(16)}`,
          path('a.o'),
          '-o',
          path('a.elf'),
        ]);
        output(OBJCOPY, ['-O', 'binary', path('a.elf'), path('a.img')]);
        return [readFileSync(path('a.img')), onQemu(path('a.elf'))];
      });
      expect(wanted.length).toBe(17 * 8);
      for (const mode of ['interpreter', 'eager']) {
        const core = new BareCore({ mode }).load(image);
        core.cpu.engine.memory.checksAlignment = false;
        expect(core.run(1e7).fault).toEqual({ kind: 'call', name: 'svc', number: 0 });
        const [address, length] = ['x1', 'x2'].map((name) => Number(core.register(name)));
        expect(Buffer.from(core.cpu.engine.ram.view(address, length)), mode).toEqual(wanted);
        if (mode === 'eager')
          expect(core.cpu.engine.effort.compiled).toBeGreaterThan(core.ticks / 2);
      }
    });
  });
}
