import { expect, test } from 'vitest';
import { resolveSettings, valuesOf } from '../../src/core/settings.ts';

const DECLARED = [
  { name: 'level', type: 'integer', min: 1, max: 9, default: 6 },
  { name: 'grid', type: 'choice', choices: [16, 8], default: 16, detected: 'from a comment' },
  { name: 'wrap', type: 'switch', default: true },
  { name: 'pin', type: 'text', pattern: 'P[0-3]\\.[0-7]', form: 'a pin', default: 'P1.0' },
];

test('each value says where it came from', () => {
  const sources = resolveSettings(DECLARED, { level: 6 }).map(({ source }) => source);
  expect(sources).toEqual(['user', 'detected', 'default', 'default']);
});

test('typed text becomes typed values, whatever its case and spacing', () => {
  const settings = resolveSettings(DECLARED, { LEVEL: ' 3 ', grid: '8', wrap: 'Off', pin: 'P2.6' });
  expect(valuesOf(settings)).toEqual({ level: 3, grid: 8, wrap: false, pin: 'P2.6' });
});

test.each([
  [{ speed: 1 }, 'There is no setting "speed". Use level, grid, wrap or pin.'],
  [{ level: 10 }, 'level cannot be "10". Use a whole number from 1 to 9.'],
  [{ level: '2.5' }, 'Use a whole number from 1 to 9.'],
  [{ level: '' }, 'Use a whole number from 1 to 9.'],
  [{ level: [3] }, 'level cannot be "[3]".'],
  [{ grid: 12 }, 'Use 16 or 8.'],
  [{ wrap: 'maybe' }, 'Use true or false.'],
  [{ pin: 'P2.66' }, 'Use a pin.'],
])('%j is refused with what is allowed', (choices, message) => {
  expect(() => resolveSettings(DECLARED, choices)).toThrow(message);
});
