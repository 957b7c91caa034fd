import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { valuesOf } from '../../src/core/settings.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { openFiles } from '../../src/load/open.ts';
import { hashEnd, recordReplay } from '../../src/load/replay.ts';
import { encodeReplay } from '../../src/load/replay-file.ts';
import { filesOf, mips } from '../support/mips.ts';

const inputLog = (inputs) => ({ ticksPerSecond: 1, end: 1, inputs });
const RUN = { title: 'a', source: null, settings: {}, seed: 1, rewound: false, hash: 0 };

function noise(length) {
  const random = new Random(1);
  return new Uint8Array(Int32Array.from({ length: length / 4 }, () => random.bits(32)).buffer);
}

test.each([
  ['limit is 16 MB', () => ({ source: { files: filesOf({ 'a.bin': noise(16 * 2 ** 20) }) } })],
  [
    'types more than 64 MB',
    () => ({
      inputLog: inputLog(
        Array(65).fill({ at: 0, input: { type: 'text', text: 'x'.repeat(2 ** 20) } }),
      ),
    }),
  ],
  ['".a.asm", which is hidden', () => ({ source: { files: filesOf({ '.a.asm': '' }) } })],
  ['value of "seed"', () => ({ seed: 2 ** 31 })],
])('a replay that would be refused is not written: %s', { tags: ['slow'] }, (message, change) => {
  expect(() => encodeReplay({ ...RUN, inputLog: inputLog([]), ...change() })).toThrow(message);
});

test('a replay from before the output limit was a setting stops at the limit of its day', async () => {
  const text = `.data; s: .asciiz "${'x'.repeat(200)}"; .text; la $a0, s; li $v0, 4; a: syscall; j a`;
  const program = mips(text);
  const { outputLimit: _, ...settings } = valuesOf(program.settings({}));
  const timeline = new Timeline(program.start({ ...settings, outputLimit: 1_000_000 }, 1));
  timeline.run(1e6);
  const source = { files: filesOf({ 'game.asm': text.replaceAll(';', '\n') }), entry: 'game.asm' };
  const bytes = encodeReplay(recordReplay(timeline, { ...RUN, source, settings }));

  const { replay, choices, ...opened } = await openFiles(new Map([['a.dotplay', bytes]]));
  const again = opened.program.start(valuesOf(opened.program.settings(choices)), 1);
  again.run(1e6);
  expect([again.status, hashEnd(again)]).toEqual(['limit', replay.hash]);
});
