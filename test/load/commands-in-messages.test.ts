import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { open } from '../../src/hosts/library/open.ts';
import { refuseC } from '../../src/machines/mcs51/c-source.ts';
import { scratch } from '../support/cli.ts';

test('a command in a message quotes a name that has a space', async () => {
  expect(() => refuseC('my game.c')).toThrow(/dotcade "my game\.c"$/);
  const replay = readFileSync('test/stored/replay-1-snake.dotplay');
  const file = join(scratch({ 'best run.dotplay': replay }), 'best run.dotplay');
  await expect(open(file)).rejects.toThrow(`dotcade run "${file}"`);
});
