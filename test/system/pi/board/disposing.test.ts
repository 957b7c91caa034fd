import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { noCompiler, play, programOf } from './support.ts';

const COUNTER = `void main() {
  for (u32 *dot = screen(32);; wait(100)) show(++*dot + ++AT(0x500000));
}`;

describe.skipIf(noCompiler)('a Pi that has been disposed of', () => {
  test.each(['pi2', 'pi4'])(
    'leaves clean memory to the next, and refuses to go on (%s)',
    (board) => {
      const program = programOf(COUNTER, { board });
      const old = play(program, { ms: 20 });
      const [saved, { buffer }] = [old.save(), old.cpu.engine.registerFile];
      old.dispose();

      const next = play(program, { ms: 20 });
      expect(next.cpu.engine.registerFile.buffer === buffer).toBe(true);
      expect(next.output).toMatch(/^2 4 6 /);
      expect(isDeepStrictEqual(next.save(), saved)).toBe(true);
      expect(() => old.restore(saved)).toThrow('disposed');
    },
  );
});
