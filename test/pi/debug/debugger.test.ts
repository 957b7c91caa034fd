/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { folderOf } from '../../../src/core/files.ts';
import { openFolder } from '../../../src/load/open.ts';
import { debug } from '../../debug/rig.ts';
import { paintFile, paintFiles, rebuilt } from './paint.ts';

const STORE = 'pixel[i] = colour >> 8 * i;';
const PUT = 'put_pixel(x, top + shape->row, shape->colour);';

const load = (files) => openFolder(folderOf(files), 'kernel8.img', { speed: 1 });
const open = (files) => debug(load(files));
/** Each build is loaded once, so that its trial runs are made once. */
const BUILDS = { O0: await load(paintFiles('O0')), O2: await load(paintFiles('O2')) };

async function stoppedAt(level, text, file = 'src/paint.c') {
  const rig = await debug(BUILDS[level]);
  rig.api.setBreakpoints([rig.lineOf(text, file)]);
  rig.play(20);
  rig.api.setBreakpoints([]);
  return rig;
}

const textsOf = (variables) => Object.fromEntries(variables.map(({ name, text }) => [name, text]));

describe.each(['O0', 'O2'])('C built at -%s', (level) => {
  test.each([
    [32, 1],
    [24, 2],
    [16, 1],
    [8, 2],
  ])(
    'a pixel of %i bits on %i pages leads to its line',
    { tags: ['slow'] },
    async (depth, pages) => {
      const { api, play, textOf } = await open(paintFiles(level, rebuilt(level, { depth, pages })));
      play(60);
      const { message } = await api.go({ to: 'pixel', x: 3, y: 2 });
      expect(message.includes('came into view later')).toBe(pages > 1);
      const { calls, site } = await api.view();
      expect(calls.map((call) => [call.name, textOf(call.site)])).toEqual([
        ['put_pixel', STORE],
        ['draw_bar', PUT],
        ['main', 'draw_bar(&bar, page * HEIGHT);'],
        ['_start', 'bl      main'],
      ]);
      expect(calls[0].inlined ?? false).toBe(level === 'O2');
      expect(api.listing(0, 0, site.address)[0].text).toMatch(/^strb/);
      expect(textsOf(api.variables(calls[1].scope))).toMatchObject({ x: '3' });
      expect(textsOf(api.variables(calls[2].scope))).toEqual({ page: String(3 % pages) });
    },
  );

  test('steps go by lines, and back the same way', { tags: ['slow'] }, async () => {
    const { go, api } = await stoppedAt(level, 'draw_bar(&bar');
    const ticks = [(await api.view()).tick];
    const lines = [];
    for (let i = 0; i < 6; i++) {
      lines.push(await go('over'));
      ticks.push((await api.view()).tick);
    }
    expect(lines.slice(0, 3)).toEqual([
      'if (!(REGISTER(0x201018) & 0x10))',
      'if (pages > 1) show_page(page);',
      'wait(5000);',
    ]);
    expect(lines).toContain('frames++;');
    for (const tick of ticks.slice(0, -1).reverse()) {
      await go({ to: 'over', back: true });
      expect((await api.view()).tick).toBe(tick);
    }
  });

  test('a step into a function finds its arguments in place', { tags: ['slow'] }, async () => {
    const { go, api } = await stoppedAt(level, 'draw_bar(&bar');
    expect(await go('into')).toBe('for (int x = 0; x < shape->length; x++)');
    const { variables } = await api.view();
    expect(textsOf(variables).shape).toMatch(/^0x8\w+ → \{row: 2, length: 1, heading: LEFT/);
    expect(textsOf(api.variables(undefined, 'shape->next'))).toMatchObject({
      lean: '-3',
      colour: '1193046',
      name: expect.stringMatching(/ → "first"$/),
    });
  });

  test('a step out leaves a call, whether or not it was inlined', async () => {
    const { go, calls } = await stoppedAt(level, STORE, 'src/screen.h');
    await go('out');
    expect(await calls()).toEqual(['draw_bar', 'main', '_start']);
    await go({ to: 'out', back: true });
    expect(await calls()).toEqual(['main', '_start']);
  });

  test('assembly has lines, labels and callers too', { tags: ['slow'] }, async () => {
    const { api, go, calls } = await stoppedAt(level, 'add     x1', 'src/boot.s');
    expect((await calls()).slice(0, 2)).toEqual(['bump', 'tally']);
    expect([await go('into'), await go('into')]).toEqual(['str     x1, [x0]', 'ret']);
    const view = await api.view();
    expect(textsOf(view.variables)).toMatchObject({
      tallies: '1',
      motto: '"paint"',
      title: '"paint"',
      ratio: '0.25',
      grid: '[[1, 2, 3], [4, 5, 6]]',
    });
    expect(textsOf(view.registers)).toMatchObject({ x0: 'tallies', pc: 'bump+16' });
    expect(textsOf(api.variables(view.calls.at(-2).scope))).toEqual({ page: '0' });
  });

  test('a watchpoint names the member that changes, in both directions', {
    tags: ['slow'],
  }, async () => {
    const { api, play } = await debug(BUILDS[level]);
    play(12);
    expect(api.setWatchpoints([{ at: 'bar', on: 'change' }])).toEqual([null]);
    const { message } = await api.go({ to: 'breakpoint', back: true });
    expect(message).toBe('This instruction changes bar.length from 2 to 3.');
    api.setWatchpoints([{ at: 'frames', on: 'change' }]);
    const frames = (await api.view()).variables.find(({ name }) => name === 'frames');
    api.edit(frames.cell, '0xffffffff');
    await api.go({ to: 'breakpoint' });
    play(10);
    const carried = 'This instruction changes frames from 4294967295 to 4294967296.';
    expect((await api.view()).stop.message).toBe(carried);
  });

  test('the profile finds the wait, and a frame step passes it', { tags: ['slow'] }, async () => {
    const { api, play, go } = await debug(BUILDS[level]);
    play(30);
    const { functions } = await api.profile();
    expect(functions[0].name).toBe('wait');
    expect(functions.find(({ name }) => name === 'main').totalMs).toBeGreaterThan(29);
    await go({ to: 'frame' });
    expect(await api.dots()).toMatchObject({ changed: 1 });
  });
});

test('a variable in a register can be edited, but not watched', async () => {
  const { api, go, machine } = await stoppedAt('O2', 'for (int x = 0');
  const top = (await api.view()).variables.find(({ name }) => name === 'top');
  expect(top).toMatchObject({ text: '0', at: null });
  expect(api.setWatchpoints([{ at: 'top', on: 'change' }])[0].problem).toContain('out of memory');
  expect(api.edit(top.cell, '3')).toBeNull();
  await go('out');
  expect(machine.screen().pixels.indexOf(0x123456)).toBe(5 * 16);
});

test.each([
  ['no ELF file', undefined, 'keep the ELF file beside the image'],
  ['a stale one', paintFile('O0.elf'), 'kernel8.elf is from another build'],
  ['a damaged one', paintFile('O2.elf').subarray(0, 900), 'kernel8.elf is damaged'],
])('with %s there is disassembly, and a note says why', async (_, elf, note) => {
  const files = paintFiles('O2');
  if (elf) files.set('kernel8.elf', elf);
  else files.delete('kernel8.elf');
  const { api, play, calls } = await open(files);
  expect(api.outline()).toMatchObject({ sources: new Map(), note: expect.stringContaining(note) });
  play(100);
  await api.go({ to: 'pixel', x: 15, y: 2 });
  expect(api.listing(0, 0)[0].text).toMatch(/^strb/);
  expect(await calls()).toEqual([expect.any(String), expect.any(String), '(start)']);
});
