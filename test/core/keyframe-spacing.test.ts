import { expect, test } from 'vitest';
import { Timeline } from '../../src/core/timeline.ts';

/** A second of a machine whose ticks and saves take a host so long. Gives its gaps between keyframes. */
function gapsOf({ tickMs, saveMs, between = () => {} }) {
  let hostMs = 0;
  const machine = {
    ticksPerSecond: 1000,
    stride: 8,
    status: 'running',
    now: 0,
    get instructions() {
      return 1e6 * this.now;
    },
    run(until) {
      hostMs += (until - this.now) * tickMs;
      this.now = until;
    },
    save() {
      hostMs += saveMs;
      return {};
    },
  };
  const timeline = new Timeline(machine, undefined, { clock: () => hostMs });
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
