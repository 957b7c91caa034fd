import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Timeline } from '../../../src/core/timeline.ts';
import { readTarget } from '../../../src/hosts/cli/target.ts';
import { open } from '../../../src/hosts/library/index.ts';
import { debug } from '../../debug/rig.ts';
import { scratch } from '../../support/cli.ts';
import { machineContract } from '../../support/contract.ts';
import { cartridge, openCode } from './support.ts';

/** Each keeps state in its own way. `step(n)` changes it by a random number, and reports it. */
const STYLES = {
  'arrays that grow and shrink': `
    const make = () => ({ items: [], step(n) {
      if (n % 3) this.items.push({ n }); else this.items.splice(n % 2, 2);
      if (n === 7) this.items = this.items.filter((item) => item.n++ > 2);
      if (n === 8) this.items[this.items.length + 1] = { n };
      return JSON.stringify(Object.entries(this.items));
    } });`,
  'fields that come and go': `
    const make = () => ({ all: {}, boss: null, step(n) {
      if (('k' + n) in this.all) delete this.all['k' + n]; else this.all['k' + n] = [n];
      this.boss = n > 6 ? null : { hp: (this.boss?.hp ?? 9) - 1 };
      return JSON.stringify(this);
    } });`,
  'classes, cycles and two names for one thing': `
    class Thing { static made = 0; id = Thing.made++; owner; hit() { return 1; } }
    class Big extends Thing { hit() { return 2; } }
    class World { things = []; chosen; step(n) {
      this.things.push(Object.assign(n % 2 ? new Big() : new Thing(), { owner: this }));
      if (n < 3) this.chosen = this.things.shift(); else if (n < 6) this.chosen = this.things[0];
      if (this.chosen) this.chosen.id += this.chosen.hit();
      return this.things.map((thing) => thing.id + '' + (thing.owner === this)).join();
    } }
    const make = () => new World();`,
  'Map, Set, Date, RegExp and typed arrays': `
    const make = () => ({ map: new Map(), set: new Set(), day: new Date(0), find: /./g,
      bytes: new Uint16Array(1), step(n) {
      if (!this.set.delete(n)) this.set.add(n);
      this.map.set(n % 4, this.map.get(n % 4) ?? { n }).get(n % 4).n++;
      this.map.delete(n - 6);
      this.day.setTime(+this.day + n);
      this.bytes = n === 0 ? new Uint16Array(this.bytes.length + 3000) : this.bytes;
      this.bytes[0] += n;
      const { set, map, day, bytes, find } = this;
      return JSON.stringify([...set, ...map, day, bytes.length, bytes[0], find.exec('abcdefg')]);
    } });`,
  'module variables and globals': `
    let total = 0; const seen = []; const { box } = { box: Object.freeze({ inner: [0] }) };
    function step(n) {
      total += n; seen.unshift(n); seen.length = 5; box.inner[0]++;
      globalThis.sum = (globalThis.sum ?? 0) + n;
      return [total, seen, box.inner, globalThis.sum].join();
    }
    const make = () => ({ step });`,
  'private fields': `
    class Base { #sum = 0; add(n) { return this.#sum += n; } }
    class Counter extends Base { static #calls = 0; #sum = []; #grow = (n) => this.#sum.push(n);
      step(n) { return [this.add(n), Counter.#calls++, this.#grow(n)].join(); } }
    const make = () => new Counter();`,
  closures: `
    const enemy = (hp) => { let age = 0; return { hit() { return hp-- + age; }, get age() { return age++; } }; };
    function make() {
      let score = 0; const enemies = []; const timers = [];
      class Bonus { take() { return (score += 5); } }
      const bonus = new Bonus();
      return { step };
      function step(n) {
        const { hit } = enemy(n);
        enemies.push(n % 2 ? enemy(n) : { hit });
        if (enemies.length > 4) enemies.shift();
        outer: for (let left = n; left > 0; left -= 4) for (;;) { timers.push(() => left++); continue outer; }
        timers.splice(0, timers.length - 3);
        return [bonus.take(), enemies.map((each) => [each.hit(), each.age]), timers.map((t) => t())].join();
      }
    }`,
  'an object that only its arrow function leads to': `
    class Counter { count = 0; step = (n) => (this.count += n); }
    const make = () => ({ step: new Counter().step });`,
  'properties of arrays, typed arrays and buffers': `
    const [list, small, large, buffer] = [[1], new Uint8Array(4), new Uint8Array(5000), new ArrayBuffer(1)];
    const add = (holder, key, n) => (holder[key] = (holder[key] ?? 0) + n);
    const make = () => ({ step: (n) => [add(list, 'sum', n), add(list, -1, n), add(list, 'k' + n, 1),
      ...[small, large, buffer].map((each) => add(each, 'sum', n))].join() });`,
  'prototypes, getters and hidden properties': `
    class Thing {} Thing.prototype.sum = 0;
    function Old() {} Old.prototype.seen = [];
    const child = Object.create({ box: [0] }), shifty = {}, kinds = [{ kind: 1 }, { kind: 2 }];
    const counted = Object.defineProperty(() => {}, 'calls', { value: 0, writable: true });
    const make = () => ({ step(n) {
      if (n < 2) Object.setPrototypeOf(shifty, kinds[n]);
      let reads = n;
      if (n === 5) Object.defineProperty(shifty, 'reads', { get: () => reads++, configurable: true });
      if (n === 6) delete shifty.reads;
      return [Thing.prototype.sum += n, new Old().seen.push(n), child.box[0]++, shifty.kind,
        shifty.reads, counted.calls++].join();
    } });`,
  'a Proxy, a WeakRef, and properties of Math': `
    const hidden = new Proxy({ sum: 0 }, { ownKeys: () => [] }), ref = new WeakRef([0]);
    const make = () => ({ step: (n) => [hidden.sum += n, ref.deref()[0]++, Math.sum = (Math.sum ?? 0) + n].join() });`,
  'Math.random and the clock': `
    const first = Math.random();
    const make = () => ({ step: () => [first, Math.random(), Date.now(), +new Date(), performance.now()].join() });`,
};

/** These cannot be copied, so they rewind by running again. */
const SEALED = {
  'steps holds a Generator': `
    function* count() { for (let sum = 0; ; ) sum += (yield sum) ?? 0; }
    const make = () => ({ steps: count(), step(n) { return this.steps.next(n).value; } });`,
  'ages holds a WeakMap': `
    const ages = new WeakMap();
    const make = () => ({ step(n) { return ages.set(this, (ages.get(this) ?? 0) + n).get(this); } });`,
  'query holds a URLSearchParams': `
    const query = new URLSearchParams();
    const make = () => ({ step(n) { query.append('n', n); return query.toString(); } });`,
  'step is a bound function': `
    const make = () => ({ step: function (n) { return (this.sum += n); }.bind({ sum: 0 }) });`,
};

const START = `const leds = new Leds(board); const state = make(); return { loop() {
  board.timer.sleep(100);
  leds.dot(board.random.below(64), leds.readKey() % 64, 1);
  console.log(state.step(board.random.below(10)));
} };`;

async function checkSeeks(top) {
  const game = await openCode(cartridge({ top, start: START }));
  const timeline = new Timeline(game.start().machine);
  timeline.run(12e6);
  fc.assert(
    fc.property(fc.noBias(fc.nat(12_000)), (ms) => {
      timeline.seek(ms * 1000);
      expect(timeline.machine.output).toBe(game.start().wait(ms).output);
    }),
    { seed: 1, numRuns: 12, endOnFailure: true },
  );
  expect(timeline.machine.status).toBe('running');
  expect(new Set(game.start().wait(5000).output.split('\n')).size).toBeGreaterThan(10);
  return timeline.machine.diagnostics;
}

describe('a seek gives what a straight run gives', () => {
  test.each(Object.keys(STYLES))('with %s', async (name) => {
    expect(await checkSeeks(STYLES[name])).toEqual([]);
  });

  test.each(Object.keys(SEALED))('with a warning that %s', async (cause) => {
    const [warning, ...others] = await checkSeeks(SEALED[cause]);
    expect(warning.message).toContain(`Rewind will be slow, since ${cause}`);
    expect(others).toEqual([]);
  });
});

test('forks go their own ways in turn, and neither plays the game again to get there', async () => {
  const opened = await openCode(cartridge({ top: STYLES.closures, start: START }));
  const game = opened.start().wait(1000);
  const fork = game.fork();
  const [gameAlone, forkAlone] = [opened.start().wait(1000), opened.start().wait(1000)];
  const seen = (each) => [each.timeMs, each.output, each.picture().toString()];
  const { pixels } = game.machine.screen();
  for (let turn = 0; turn < 5; turn++) {
    expect(seen(game.press('up', 100))).toEqual(seen(gameAlone.press('up', 100)));
    expect(seen(fork.press('left', 300))).toEqual(seen(forkAlone.press('left', 300)));
  }
  expect(pixels).toEqual(gameAlone.picture().pixels);
  const [mine, its] = [game, fork].map((each) => each.machine.save().saved.content.instance);
  expect(its).toBe(mine);
});

test('the debugger finds when a dot was drawn', async () => {
  const folder = scratch({ 'game.ts': cartridge({ top: STYLES.closures, start: START }) });
  const { api, play, machine, session } = await debug(readTarget(folder));
  play(2500);
  const early = machine.screen().pixels.slice();
  play(2500);
  const dot = machine.screen().pixels.findIndex((colour, i) => colour !== early[i]);
  await api.go({ to: 'pixel', x: dot % 64, y: dot >> 6 });
  expect(machine.screen().pixels[dot]).toBe(1);
  session.timeline.seek(machine.now - 1);
  expect(machine.screen().pixels[dot]).toBe(0);
});

test('Math.random follows the seed, and the clock follows the board', async () => {
  const start = `return { loop() { board.timer.sleep(1500); console.log(Math.random(), new Date()); } };`;
  const game = await openCode(cartridge({ start }));
  const [first, second] = game.start().wait(2000).output.split('\n');
  expect(first).toMatch(/^0\.\d+ "2000-01-01T00:00:00.000Z"$/);
  expect(second).toContain('00:00:01.500Z');
  expect(game.start({ seed: 2 }).wait(1).output).not.toContain(first);
});

test('state that is frozen later still goes back', async () => {
  const start = `const box = { n: 0 }; return { loop() {
    board.timer.sleep(100);
    if (box.n < 5) box.n++; else Object.freeze(box);
    console.log(box.n);
  } };`;
  const game = (await openCode(cartridge({ start }))).start().wait(150);
  const moment = game.save();
  expect(game.wait(1000).restore(moment).wait(100).output).toBe('1\n2\n3\n');
});

test('an object that is frozen later, unchanged, is not frozen in the past', async () => {
  const start = `const box = []; let passes = 0; return { loop() {
    board.timer.sleep(100);
    console.log(Object.isFrozen(box));
    if (++passes === 3) Object.freeze(box);
  } };`;
  const game = (await openCode(cartridge({ start }))).start().wait(50);
  const moment = game.save();
  expect(game.wait(1000).restore(moment).wait(100).output).toBe('false\nfalse\n');
});

machineContract(
  'A cartridge with closures',
  (await openCode(cartridge({ top: STYLES.closures, start: START }))).program,
  { runs: 3 },
);
machineContract('The starter', (await open('starters/game')).program, {
  opening: ['start'],
  ms: 4000,
  runs: 3,
});
