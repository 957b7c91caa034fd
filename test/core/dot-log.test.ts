import { describe, expect, test } from 'vitest';
import { DotLog, DotSet } from '../../src/core/dot-log.ts';
import { startProgram } from '../../src/core/program.ts';
import { Random } from '../../src/core/random.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { defineCartridge, LedBoard, Leds, PiBoard, Pixels } from '../../src/kit/index.ts';
import { dotsIn } from '../support/changes.ts';
import { mips, sleep } from '../support/mips.ts';

test('a log that has outgrown its memory is coarser, and still passes over no change', () => {
  const [log, dots, random] = [new DotLog(), new DotSet(2 ** 20), new Random(1)];
  const changedAt = new Map();
  for (let end = 10; end <= 5000; end += 10) {
    const dot = random.below(200);
    dots.add(dot);
    changedAt.set(dot, end);
    log.add(end, dots.take());
  }
  for (const [dot, end] of changedAt) {
    expect(log.skip(dot, 5000)).toBeGreaterThanOrEqual(end);
    expect(log.skip(dot, 5000)).toBeLessThan(end + 400);
  }
  expect([log.skip(999, 5000), log.skip(999, 5001)]).toEqual([0, 5001]);
});

describe('a timeline', () => {
  /** Repaints dot 0 for ever, and blinks dot 1 for one instruction after 3.5 s. */
  const BLINK = `again: li $t0, 1; sw $t0, 0x10008000; addi $s0, $s0, 1; bne $s0, 36, rest
    sw $t0, 0x10008004; sw $zero, 0x10008004; rest: li $t1, 500; spin: addi $t1, $t1, -1; bnez $t1, spin
    ${sleep(100)}; j again`;
  const start = () => startProgram(mips(BLINK), { display: 'bitmap', base: '0x10008000' }, 1);
  const secondOf = ({ dots, machine }, dot) =>
    Math.round(dots.skip(dot, dots.end) / machine.ticksPerSecond);

  test('knows from play alone when each dot last changed, however briefly', () => {
    const timeline = new Timeline(start());
    timeline.run(10 * timeline.machine.ticksPerSecond);
    expect([0, 1, 2].map((dot) => secondOf(timeline, dot))).toEqual([1, 4, 0]);
  });

  test('vouches for nothing in a stretch that only a fork has run', () => {
    const { ticksPerSecond } = start();
    const timeline = new Timeline(start(), {
      ticksPerSecond,
      inputs: [],
      end: 10 * ticksPerSecond,
    });
    const fork = timeline.fork(start());
    fork.seek(6 * ticksPerSecond);
    fork.mark();
    timeline.seek(10 * ticksPerSecond);
    expect(secondOf(timeline, 1)).toBe(6);
  });
});

describe('a cartridge reports what its passes change, and not what they draw again', () => {
  const pi = (seed) => new PiBoard(seed, { width: 64, height: 9, palette: [0, 1] });
  const through = (Driver) => (board) => {
    const surface = new Driver(board);
    return (dot, colour) => surface.dot(dot % 64, dot >> 6, colour);
  };

  test.each([
    ['on the LEDs', (seed) => new LedBoard(seed), through(Leds)],
    ['on a framebuffer', pi, through(Pixels)],
  ])('%s', (_, board, pen) => {
    const start = (made) => {
      const set = pen(made);
      let passes = 0;
      const loop = () => {
        set(0, 0);
        set(0, 1);
        set(570, Number(++passes === 15));
        made.timer.sleep(100);
      };
      return { loop };
    };
    const machine = startProgram(defineCartridge({ title: 'Blink', board, start }), {}, 1);
    const changes = [1, 2, 3].map((second) => {
      machine.run(second * machine.ticksPerSecond);
      return dotsIn(machine.takeChanges());
    });
    expect(changes).toEqual([[0], [570], []]);
  });
});
