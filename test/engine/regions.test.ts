import { expect, test } from 'vitest';
import { CodeCache } from '../../src/engine/index.ts';
import { ToyMachine } from './toy-machine.ts';

const work = (count) => 'xor 3 3 2;'.repeat(count);

test('two loops that fill a region each both get a small function', { tags: ['slow'] }, () => {
  const codeCache = new CodeCache();
  const machine = new ToyMachine(
    `addi 1 0 - 1; lsl 1 1 - 16
    first: bl - - - hash; ${work(400)} subsi 1 1 - 1; bc - - ne first
    second: bl - - - hash; ${work(400)} b - - - second
    hash: mul 2 2 1; addi 2 2 - 1; br - 15`,
    'adaptive',
    codeCache,
  );
  machine.run(60_000_000);
  const { first, second, hash } = machine.labels;
  for (const loop of [first, second]) {
    const holdsBoth = ({ instructions }) => instructions.has(loop) && instructions.has(hash);
    expect(codeCache.regions.some(holdsBoth)).toBe(true);
  }
});
