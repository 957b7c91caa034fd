import { expect, test } from 'vitest';
import { NoteLog } from '../../src/core/sound.ts';
import { Buzzer } from '../../src/devices/parts/buzzer.ts';

/** Takes the microseconds from each edge to the next. The first edge is a fall. */
function hear(gaps) {
  const clock = { now: 0 };
  const log = new NoteLog(clock);
  const buzzer = new Buzzer(log, 1e6);
  let edge = 100_000;
  let index = 0;
  for (; clock.now < 3e6; clock.now += 5000) {
    for (; index <= gaps.length && edge <= clock.now; edge += gaps[index++]) {
      buzzer.drive(index % 2 === 1, edge);
    }
    buzzer.listen(clock.now);
  }
  return log.since(0);
}

const tone = (hertz, ms) => Array(2 * Math.round((hertz * ms) / 1000)).fill(5e5 / hertz);

test('a tune keeps its pitches, and its pieces join up', () => {
  const notes = hear([...tone(440, 200), ...tone(880, 100)]);
  expect([...new Set(notes.map(({ pitch }) => Math.round(pitch)))]).toEqual([69, 81]);
  const starts = notes.map(({ at, delayMs }) => at / 1000 + delayMs);
  for (let i = 1; i < notes.length; i++)
    expect(starts[i]).toBeCloseTo(starts[i - 1] + notes[i - 1].ms);
});

test('a pin held low is a beep, unless it is a rest between tones', () => {
  expect(hear([150_000])).toMatchObject([{ pitch: 98, ms: 150 }]);
  const rested = hear([...tone(440, 50), 150_000, 150_000, ...tone(440, 50)]);
  expect(rested.map(({ pitch }) => Math.round(pitch))).toEqual([69, 69]);
});

test('a blip and an inaudible carrier are silent', () => {
  expect(hear([10])).toEqual([]);
  expect(hear(tone(38_000, 20))).toEqual([]);
});
