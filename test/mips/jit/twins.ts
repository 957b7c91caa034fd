import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { boardFor } from '../../../src/machines/mips/board/index.ts';
import { DIALECTS } from '../../../src/machines/mips/dialect.ts';
import { start } from '../machine/start.ts';

export function board(display) {
  const bitmap = { base: 0x1000_8000, columns: 32, rows: 32 };
  return boardFor({ display, bitmap, dialect: DIALECTS.mars, keys: [] });
}

// Vitest's own comparison takes seconds on a large typed array.
export function differences(seen, wanted, path) {
  if (isDeepStrictEqual(seen, wanted)) return [];
  if (typeof seen !== 'object' || !seen || !wanted) return [`${path} is ${seen}, not ${wanted}`];
  const keys = Object.keys({ ...seen, ...wanted });
  return keys.flatMap((key) => differences(seen[key], wanted[key], `${path}.${key}`)).slice(0, 9);
}

/** The same program on the plain interpreter and on another engine, to be driven alike. */
export function twins(source, options = {}) {
  const plain = start(source, { ...options, engine: 'interpreter' });
  const fast = start(source, options);
  const each = (act) => [plain, fast].map(act);
  return {
    plain,
    fast,
    each,
    /** Runs both to a tick, and expects every bit of their states to agree. */
    run(until) {
      each((machine) => machine.run(until));
      expect(differences(fast.save(), plain.save(), 'state')).toEqual([]);
    },
  };
}
