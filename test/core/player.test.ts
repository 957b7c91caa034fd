import { describe, expect, test } from 'vitest';
import { parseDuration, parseKeyScript } from '../../src/core/key-script.ts';
import { Player } from '../../src/core/player.ts';

const CONTROLS = [
  { name: 'left', repeat: 'move', aliases: ['a'] },
  { name: 'right', repeat: 'move' },
  { name: 'up', repeat: 'fire' },
  { name: 'start' },
  { name: '+', key: '+' },
];

/** The presses that a machine gets from a key script, run in slices of `sliceMs`. */
function presses(script, sliceMs = 2000) {
  const log = [];
  const machine = {
    ticksPerSecond: 1000,
    now: 0,
    status: 'running',
    controls: CONTROLS,
    run(until) {
      this.now = until;
    },
    input: ({ type, control }) => type === 'press' && log.push(`${machine.now}:${control}`),
  };
  const player = new Player(machine, { script: parseKeyScript(script, CONTROLS) });
  for (let ms = sliceMs; ms <= 2000; ms += sliceMs) player.run(ms);
  return log.join(' ');
}

describe('a held key', () => {
  test('acts at once, after 170 ms and then every 50 ms, however time is sliced', () => {
    for (const slice of [1, 16, 2000]) {
      expect(presses('0ms:left+300ms', slice)).toBe('0:left 170:left 220:left 270:left');
    }
  });

  test('does not repeat unless its control asks for that', () => {
    expect(presses('0ms:start+1s')).toBe('0:start');
  });

  test('keeps moving while another fires', () => {
    expect(presses('0ms:left+280ms 200ms:up')).toBe('0:left 170:left 200:up 220:left 270:left');
  });

  test('gives way to a newer opposite key, and takes over when that lifts', () => {
    expect(presses('0ms:left+420ms 100ms:right+200ms')).toBe(
      '0:left 100:right 270:right 350:left 400:left',
    );
  });
});

describe('a key script', () => {
  test('may be out of order, in any case, with commas, aliases and signs for keys', () => {
    expect(presses(' 1s:START, 0.5s:a\n20MS:++10ms')).toBe('20:+ 500:left 1000:start');
  });

  test('counts two taps of one key however close they are', () => {
    expect(presses('10ms:up 11ms:up 11ms:up')).toBe('10:up 11:up 11:up');
  });

  test.each([
    ['1s:jump', 'There is no key "jump". Use left, right, up, start or a character.'],
    ['up', 'Use TIME:KEY or TIME:KEY+HOLD'],
    ['300:up', '"300" is not a duration'],
    ['1s:up+long', '"long" is not a duration'],
  ])('%s is refused', (script, message) => {
    expect(() => parseKeyScript(script, CONTROLS)).toThrow(message);
  });
});

test('durations take ms, s and m, up to a day', () => {
  expect(['300ms', '1.5s', '2m', '0'].map(parseDuration)).toEqual([300, 1500, 120_000, 0]);
  expect(() => parseDuration('-1s')).toThrow('not a duration');
  expect(() => parseDuration('99999m')).toThrow('too long');
});
