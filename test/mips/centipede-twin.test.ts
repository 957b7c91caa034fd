import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { folderOf } from '../../src/core/files.ts';
import { msToTicks, ticksToMs } from '../../src/core/machine.ts';
import { Random } from '../../src/core/random.ts';
import centipede from '../../src/games/centipede/index.ts';
import { RED } from '../../src/kit/index.ts';
import { loadMips } from '../../src/machines/mips/program.ts';
import { machineContract } from '../support/contract.ts';
import { play } from '../support/play.ts';

const TICK_MS = 20;
const KEYS = ['up', 'up', 'left', 'right', 'down', 'b'];

const source = readFileSync(new URL('../../examples/centipede.asm', import.meta.url));
const assembly = loadMips(folderOf(new Map([['centipede.asm', source]])), 'centipede.asm');

/** What a player can see, hear and read of the tick that began at `ms`. */
function observe({ machine }, ms) {
  const notes = machine.notes(msToTicks(machine, ms)).map((note) => ({ ...note, at: ms }));
  return [machine.screen().pixels, notes, machine.output, machine.status];
}

/** Counts the centipedes in a picture, taking two that touch as one. */
function pieces(pixels) {
  let count = 0;
  for (let led = pixels.indexOf(RED); led >= 0; led = pixels.indexOf(RED, led + 1)) {
    if (pixels[led - 1] !== RED && pixels[led - 64] !== RED) count++;
  }
  return count;
}

/**
 * Plays both games to the end, and compares them after every tick. Between two ticks, `hands` gets
 * a function that does something to both, at a time counted from the first of those ticks.
 */
function playBoth(seed, hands) {
  const [cartridge, twin] = [play(centipede, { seed }), play(assembly, { seed })];
  let mostPieces = 0;
  for (let ms = 0; cartridge.machine.status === 'running'; ms += TICK_MS) {
    const at = (offset, act) => {
      for (const game of [cartridge, twin]) {
        game.player.run(msToTicks(game.machine, ms + offset));
        act?.(game);
      }
    };
    hands(at, twin.machine, ms);
    at(TICK_MS);
    const [seen, wanted] = [observe(twin, ms), observe(cartridge, ms)];
    if (!isDeepStrictEqual(seen, wanted)) expect(seen, `at ${ms} ms`).toEqual(wanted);
    if (ms % 1000 === 0) mostPieces = Math.max(mostPieces, pieces(seen[0]));
  }
  expect(twin.machine.output).toBe(`Game over. Score: ${cartridge.machine.standing.score}\n`);
  return { score: cartridge.machine.standing.score, mostPieces };
}

test.each([1, 2, -3])(
  'the twins agree while the bot plays the assembly, seed %i',
  { tags: ['slow'] },
  (seed) => {
    const bot = centipede.bot({ mode: 'classic' });
    const { score, mostPieces } = playBoth(seed, (at, twin, ms) => {
      if (ms % bot.intervalMs === 0) return;
      at(TICK_MS);
      const control = bot.look(twin);
      if (control) at(TICK_MS, (game) => game.tap(control));
    });
    // A round is worth 150 and its mushrooms, so this is well past the fastest step.
    expect(score).toBeGreaterThan(2000);
    expect(mostPieces).toBeGreaterThan(3);
  },
);

test.each([4, 5])(
  'the twins agree under random taps and chords, seed %i',
  { tags: ['slow'] },
  (seed) => {
    const random = new Random(seed);
    const { score } = playBoth(seed, (at) => {
      // A press in the first moments after a tick may still catch that tick in assembly.
      for (let offset = 3 + random.below(40); offset <= TICK_MS; offset += random.below(30)) {
        const control = KEYS[random.below(KEYS.length)];
        at(offset, (game) => game.tap(control));
      }
    });
    expect(score).toBeGreaterThan(0);
  },
);

test('the twins repeat held keys alike, up to both walls', () => {
  const keys = '0:left+2s 500ms:up+6s 1900ms:right+4s 3s:left+300ms';
  const [cartridge, twin] = [play(centipede, { keys }), play(assembly, { keys })];
  for (let ms = 0; ms < 7000; ms += TICK_MS) {
    const same = isDeepStrictEqual(twin.wait(TICK_MS).pixels(), cartridge.wait(TICK_MS).pixels());
    expect(same, `at ${ms} ms`).toBe(true);
  }
});

test('the start takes about half a tick at most, and then the program mostly sleeps', {
  tags: ['slow'],
}, () => {
  for (let seed = 0; seed < 50; seed++) {
    const { machine } = play(assembly, { seed }).wait(TICK_MS);
    expect(ticksToMs(machine, machine.instructions)).toBeLessThan(TICK_MS * 0.6);
  }
  const { machine } = play(assembly).wait(10_000);
  expect(machine.instructions / machine.now).toBeLessThan(0.01);
});

test('it is recognised with no settings, and draws no warning', () => {
  const { machine } = play(assembly).wait(1000);
  expect(assembly.settings({}).find(({ name }) => name === 'display').value).toBe('led-2bit');
  expect(machine.diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

machineContract('Centipede in assembly', assembly);
