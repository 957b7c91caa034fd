import { expect, test } from 'vitest';
import { Pacer } from '../../src/hosts/playback/pace.ts';

test('every millisecond is played once, whatever the frame rate', () => {
  for (const rate of [30, 60, 144, 240]) {
    const pacer = new Pacer(0);
    let played = 0;
    for (let frame = 1; frame <= 10 * rate; frame++) played += pacer.elapsed((frame * 1000) / rate);
    expect(played).toBeCloseTo(10_000, 6);
  }
});

test('a stall plays one frame, and a long gap pauses', () => {
  const pacer = new Pacer(0);
  expect(pacer.elapsed(900)).toBeLessThan(20);
  expect(pacer.elapsed(2000)).toBeNull();
  expect(pacer.elapsed(2016)).toBe(16);
});
