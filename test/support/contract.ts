import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasStopped, msToTicks } from '../../src/core/machine.ts';
import { startProgram } from '../../src/core/program.ts';
import { applyScreenUpdate, ScreenDiffer } from '../../src/core/screen-update.ts';
import { fromSendable, toSendable } from '../../src/core/sendable-snapshot.ts';
import { Timeline } from '../../src/core/timeline.ts';

/** A copy of what a screen shows. Its row versions depend on who has looked, and when. */
function pictureOf(screen) {
  if (!screen) return null;
  const { look, pins, width, height, palette, safePalette, pixels } = screen;
  return structuredClone({
    look,
    pins,
    width,
    height,
    palette,
    safePalette,
    pixels: pixels.slice(),
  });
}

/** All that a host can see of a machine. */
export function observe(machine) {
  const screen = machine.screen();
  return structuredClone({
    now: machine.now,
    status: machine.status,
    output: machine.output,
    diagnostics: machine.diagnostics,
    standing: machine.standing && { ...machine.standing },
    instructions: machine.instructions,
    notes: machine.notes(0),
    screen: pictureOf(screen),
    cells: machine.cells?.(),
  });
}

// Vitest's own comparison takes seconds on a large typed array.
function expectSame(actual, expected) {
  const [seen, wanted] = [observe(actual), observe(expected)];
  const pictures = { screen: null, cells: null };
  expect({ ...seen, ...pictures }).toEqual({ ...wanted, ...pictures });
  expect(isDeepStrictEqual(seen.cells, wanted.cells), 'same cells').toBe(true);
  expect(isDeepStrictEqual(seen.screen, wanted.screen), 'same picture').toBe(true);
  expect(isDeepStrictEqual(actual.save(), expected.save()), 'same state').toBe(true);
}

/** Runs from where the machine is to `until`, with the inputs due on the way. */
function play(machine, inputs, until, cuts = []) {
  const stops = [...inputs, ...cuts.map((at) => ({ at }))]
    .filter(({ at }) => at >= machine.now && at < until)
    .sort((a, b) => a.at - b.at);
  for (const { at, input } of stops) {
    machine.run(at);
    if (input) machine.input(input);
  }
  machine.run(until);
  return machine;
}

/**
 * The contract that every kind of machine must keep.
 * `opening` names controls to tap first, to get past a title screen. `dispose` hands a machine's
 * memory on to the next, since every few new ones bring on a full garbage collection.
 */
export function machineContract(name, program, options = {}) {
  const { choices = {}, opening = [], ms = 10_000, runs = 8 } = options;
  const { dispose = (machine) => machine.dispose?.() } = options;
  const started = [];
  const start = (seed) => {
    started.push(startProgram(program, choices, seed));
    return started.at(-1);
  };
  const disposeAll = () => {
    for (const machine of started.splice(0)) dispose(machine);
  };
  const sample = startProgram(program, choices, 1);
  const end = msToTicks(sample, ms);
  const tick = fc.noBias(fc.integer({ min: 0, max: end - 1 }));
  const names = sample.controls.map((control) => control.name);
  const tap = (control, at, length) => [
    { at, input: { type: 'press', control } },
    { at: at + length, input: { type: 'release', control } },
  ];
  const gestures = [
    tick.map((at) => [{ at, input: { type: 'cancel' } }]),
    tick.map((at) => [{ at, input: { type: 'text', text: `${at % 100}\n` } }]),
  ].map((arbitrary) => ({ arbitrary, weight: 1 }));
  if (names.length > 0) {
    const taps = fc.tuple(fc.constantFrom(...names), tick, fc.nat(msToTicks(sample, 300)));
    gestures.push({ arbitrary: taps.map((each) => tap(...each)), weight: 12 });
  }
  const opened = opening.flatMap((control, i) =>
    tap(control, msToTicks(sample, 200 * i), msToTicks(sample, 80)),
  );
  const inputs = fc
    .array(fc.oneof(...gestures), { minLength: 10, maxLength: 60 })
    .map((each) => [...opened, ...each.flat()]);
  const check = (extra, property) =>
    fc.assert(fc.property(fc.integer(), inputs, extra, property).afterEach(disposeAll), {
      numRuns: runs,
      seed: 2,
      endOnFailure: true,
    });

  describe(`${name} keeps the machine contract`, { tags: ['slow'] }, () => {
    test('it stops on the tick asked for, unless it has stopped for good', () => {
      check(tick, (seed, inputs, until) => {
        const machine = play(start(seed), inputs, until);
        if (hasStopped(machine)) expect(machine.now).toBeLessThanOrEqual(until);
        else expect(machine.now).toBe(until);
        expect(Number.isInteger(machine.now)).toBe(true);
      });
    });

    test('the same seed and input give the same run, even beside another machine', () => {
      check(tick, (seed, inputs, middle) => {
        const alone = play(start(seed), inputs, end);
        const machine = play(start(seed), inputs, middle);
        play(start(seed ^ 1), opened, middle).screen();
        expectSame(play(machine, inputs, end), alone);
      });
    });

    test('cutting a run into uneven slices changes nothing', () => {
      check(fc.array(tick, { minLength: 1000, maxLength: 1000 }), (seed, inputs, cuts) => {
        expectSame(play(start(seed), inputs, end, cuts), play(start(seed), inputs, end));
      });
    });

    test('looking at it changes nothing', () => {
      check(tick, (seed, inputs, middle) => {
        const watched = play(start(seed), inputs, middle);
        observe(watched);
        watched.save();
        expectSame(play(watched, inputs, end), play(start(seed), inputs, end));
      });
    });

    test('seeking to any moment gives the state of a straight run', () => {
      check(fc.tuple(fc.array(tick, { minLength: 4 }), fc.boolean()), (seed, inputs, extra) => {
        const [moments, cramped] = extra;
        const timeline = new Timeline(
          start(seed),
          undefined,
          cramped ? { budgetBytes: 20_000 } : {},
        );
        const { machine } = timeline;
        for (const { at, input } of inputs.toSorted((a, b) => a.at - b.at)) {
          if (at >= end) break;
          timeline.run(at);
          timeline.input(input);
        }
        timeline.run(end);
        for (const moment of [...moments.slice(0, 4), Math.min(inputs.at(-1).at, end), 0, end]) {
          timeline.seek(moment);
          expectSame(machine, play(start(seed), inputs, moment));
        }
      });
    });

    test('a host that is sent only changed rows has the picture, and gets a still one once', () => {
      check(fc.array(tick, { minLength: 4, maxLength: 4 }), (seed, inputs, ticks) => {
        const machine = start(seed);
        const differ = new ScreenDiffer();
        let shown = null;
        const expectShown = (picture) => {
          const screen = machine.screen();
          if (!screen) return;
          const update = differ.update(screen);
          if (update) {
            const sent = structuredClone(update, { transfer: [update.pixels.buffer] });
            shown = applyScreenUpdate(shown, sent);
          }
          expect(isDeepStrictEqual(pictureOf(shown), picture), 'same picture').toBe(true);
          expect(differ.update(machine.screen()) === null, 'nothing more to send').toBe(true);
        };
        const moments = [0, ...ticks.toSorted((a, b) => a - b), end].map((moment) => {
          const snapshot = play(machine, inputs, moment).save();
          // A new machine has no earlier picture to keep rows from.
          const fresh = start(seed);
          fresh.restore(snapshot);
          const picture = pictureOf(fresh.screen());
          // Another reader must not use up the news of a change.
          machine.screen();
          expectShown(picture);
          return { snapshot, picture };
        });
        for (const index of [2, 0, 5, 1, 4, 3]) {
          machine.restore(moments[index].snapshot);
          expectShown(moments[index].picture);
        }
      });
    });

    test('a snapshot restores the whole state, again and again and into another machine', () => {
      check(tick, (seed, inputs, middle) => {
        const atMiddle = play(start(seed), inputs, middle);
        const atEnd = play(start(seed), inputs, end);
        const machine = play(start(seed), inputs, middle);
        const snapshot = machine.save();
        play(machine, inputs, end).screen();
        const restores = [machine, machine, start(seed ^ 1)].map((target) => [target, snapshot]);
        if (machine.canSendSnapshots) {
          restores.push([start(seed), fromSendable(structuredClone(toSendable(snapshot)))]);
        }
        for (const [target, saved] of restores) {
          target.restore(saved);
          expectSame(target, atMiddle);
          expectSame(play(target, inputs, end), atEnd);
        }
      });
    });
  });
}
