import { expect, test } from 'vitest';
import { Timeline } from '../../src/core/timeline.ts';

/** The timeline of a machine whose ticks and saves take a host so long. */
function timelineOf({ tickMs, saveMs = 0, budgetBytes }) {
  let hostMs = 0;
  const machine = {
    ticksPerSecond: 1000,
    instructionsPerKeyframe: 8,
    status: 'running',
    now: 0,
    saves: 0,
    get instructions() {
      return 1e6 * this.now;
    },
    run(until) {
      hostMs += (until - this.now) * tickMs;
      this.now = until;
    },
    save() {
      hostMs += saveMs;
      this.saves++;
      return { now: this.now };
    },
    restore({ now }) {
      this.now = now;
    },
  };
  return new Timeline(machine, undefined, { clock: () => hostMs, budgetBytes });
}

/** Runs a second, and gives the gaps between keyframes. */
function gapsOf({ between = () => {}, ...costs }) {
  const timeline = timelineOf(costs);
  for (let tick = 10; tick <= 1000; tick += 10) {
    timeline.run(tick);
    between(timeline);
  }
  const gaps = new Set();
  for (let { tick } = timeline.keyframeBefore(1000); tick > 0; ) {
    const before = timeline.keyframeBefore(tick - 1).tick;
    gaps.add(tick - before);
    tick = before;
  }
  return [...gaps];
}

test.each([
  ['little work has a keyframe each second', 0.001, 0, 1000],
  ['hard work has them close', 1, 0, 15],
  ['slow saves are further apart', 1, 2, 32],
  ['a seek never has far to run', 1, 100, 50],
])('%s', (_, tickMs, saveMs, gap) => {
  expect(gapsOf({ tickMs, saveMs })).toEqual([gap]);
});

test('a host with time to spare takes a keyframe between two frames', () => {
  expect(gapsOf({ tickMs: 1, saveMs: 2, between: (timeline) => timeline.markAhead() })).toEqual([
    30,
  ]);
});

test.each([
  ['hard work', 1, 1000],
  ['a long time', 0, 10_000],
])('a keyframe that there is no room for is not tried again at once, in %s', (_, tickMs, end) => {
  const timeline = timelineOf({ tickMs, budgetBytes: 0 });
  timeline.run(end);
  const savesInPlay = timeline.machine.saves;
  timeline.seek(0);
  timeline.run(end);
  expect(timeline.machine.saves).toBeLessThanOrEqual(2 * savesInPlay);
});
