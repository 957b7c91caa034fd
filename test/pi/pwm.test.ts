import { expect, test } from 'vitest';
import { NoteLog } from '../../src/core/sound.ts';
import { Pwm } from '../../src/devices/pi/pwm.ts';

/** A PWM on a 600 kHz clock, sounding for 250 ms. A tick is a microsecond. */
function listen({ control = 0x81, range = 1364, data = range >> 1, clock = 0x5a00_0011 } = {}) {
  const time = { now: 0, ticksPerMicrosecond: 1 };
  const [notes, warnings] = [new NoteLog(time), []];
  const pwm = new Pwm(time, notes, 19.2e6, (key) => warnings.push(key));
  pwm.clockManager().write(4, 0x5a00_0000 | (32 << 12));
  pwm.clockManager().write(0, clock);
  for (const first of [0x10, 0x20]) {
    pwm.write(first, range);
    pwm.write(first + 4, data);
  }
  pwm.write(0, control);
  for (; pwm.alarmAt < 250_000; pwm.alarm()) time.now = pwm.alarmAt;
  time.now = 250_000;
  pwm.write(0, 0);
  const heard = notes
    .since(0)
    .map((note) => [note.at / 1000 + note.delayMs, note.ms, Math.round(note.pitch)]);
  return { heard, warnings, pwm };
}

test.each([0x81, 0x8100])('a square wave is heard with no gap, 100 ms late (CTL %i)', (control) => {
  const { heard, pwm } = listen({ control });
  expect(heard).toEqual([
    [100, 100, 69],
    [200, 100, 69],
    [300, 50, 69],
  ]);
  expect(pwm.alarmAt).toBe(Infinity);
});

test.each([
  ['a servo', { range: 12_000 }],
  ['a dimmed light', { data: 100 }],
  ['balanced mode', { control: 0x01 }],
  ['a range of 0', { range: 0 }],
  ['a clock set with no password', { clock: 0x11 }],
])('%s is silent', (_, setup) => {
  expect(listen(setup)).toMatchObject({ heard: [], warnings: [] });
});

test('sampled sound and other clock sources are warned of', () => {
  const { pwm, warnings } = listen({ clock: 0x5a00_0016 });
  pwm.write(0x18, 0);
  expect(warnings).toEqual(['PWM clock', 'PWM']);
});
