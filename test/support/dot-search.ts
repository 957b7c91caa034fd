import { expect } from 'vitest';
import { valuesOf } from '../../src/core/settings.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { History } from '../../src/debug/history.ts';
import { debugTargets } from '../../src/debug/index.ts';
import { lastChange, lastVisibleIn } from '../../src/debug/who-drew.ts';

function finish(task, betweenSteps) {
  for (let step = task.next(); ; step = task.next()) {
    if (step.done) return step.value;
    betweenSteps?.();
  }
}

/** Searches with workers that answer late, in any order or never. `tally` counts their answers. */
function searchWithWorkers(history, dot, before, { replica, random, tally }) {
  const jobs = [];
  const workers = {
    get hasRoom() {
      return jobs.length < 4 && random.below(4) > 0;
    },
    search: (excerpt, done) => jobs.push({ excerpt: structuredClone(excerpt), done }),
    close: () => jobs.splice(0),
  };
  return finish(
    lastChange(history, dot, before, () => workers),
    () => {
      if (jobs.length === 0 || random.below(2) === 0) return;
      const [{ excerpt, done }] = jobs.splice(random.below(jobs.length), 1);
      if (random.below(8) === 0) return;
      const found = lastVisibleIn(excerpt, replica, dot);
      tally[found.length > 0 ? 'changes' : 'quiet']++;
      done(structuredClone(found));
    },
  );
}

/**
 * Plays a program with random seeks, branches and looks at its picture, and with so little room that
 * keyframes are thinned. Each search for a dot must then agree with one that runs all of the past,
 * and where the machine allows it, so must one that is shared with workers.
 * Returns the share of the full search's time which the skipping searches ran.
 */
export function compareDotSearches(program, { choices, random, dots, input, budgetBytes }) {
  const settings = valuesOf(program.settings(choices));
  const targetOf = debugTargets(program, settings, 1);
  const start = () => program.start(settings, 1);
  const timeline = new Timeline(start(), undefined, { budgetBytes });
  const { machine } = timeline;
  const ticksRun = { skipping: 0, plain: 0 };
  const historyOf = (of, kind) =>
    new History(of, () => {
      const replica = start();
      const run = replica.run.bind(replica);
      replica.run = (until) => {
        ticksRun[kind] += until - replica.now;
        run(until);
      };
      return targetOf(replica);
    });

  const history = historyOf(timeline, 'skipping');
  for (let step = 0; step < 60; step++) {
    if (random.below(3) > 0) timeline.input(input());
    timeline.run(machine.now + random.below(2 * machine.ticksPerSecond));
    if (random.below(2) === 0) machine.screen();
    if (random.below(4) === 0) timeline.mark();
    // Others than the timeline save too, and a replica's seek may leave a keyframe.
    if (step % 3 === 0) machine.save();
    if (step % 5 === 0) finish(history.withReplica((replica) => replica.seek(machine.now - 1)));
    if (random.below(10) === 0) finish(lastChange(history, dots[0], timeline.position));
    if (random.below(8) === 0)
      timeline.seek(machine.now - random.below(5 * machine.ticksPerSecond));
  }

  const whole = new Timeline(
    Object.defineProperty(start(), 'takeSavedWrites', {}),
    timeline.inputLog,
  );
  whole.seek(timeline.end);
  const plain = historyOf(whole, 'plain');
  const shared = new History(timeline, () => targetOf(start()));
  const pool = { replica: targetOf(start()), random, tally: { changes: 0, quiet: 0 } };
  ticksRun.skipping = 0;
  for (const dot of dots) {
    for (let before = timeline.end; before > 0; ) {
      const wanted = finish(lastChange(plain, dot, before));
      expect(finish(lastChange(history, dot, before)), JSON.stringify({ dot, before })).toEqual(
        wanted,
      );
      if (machine.canSendSnapshots)
        expect(
          searchWithWorkers(shared, dot, before, pool),
          JSON.stringify({ dot, before }),
        ).toEqual(wanted);
      before = wanted?.tick ?? 0;
    }
  }
  if (machine.canSendSnapshots)
    expect(Math.min(pool.tally.changes, pool.tally.quiet)).toBeGreaterThan(5);
  return ticksRun.skipping / ticksRun.plain;
}
