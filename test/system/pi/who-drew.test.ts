import { expect, onTestFinished, test, vi } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { Debugger } from '../../../src/hosts/playback/debugger.ts';
import { openFolder } from '../../../src/load/open.ts';
import { debug } from '../../debug/rig.ts';
import { compareDotSearches } from '../../support/dot-search.ts';
import { build, folderWith, noCompiler, programOf, UNDONE_CHANGE } from './board/support.ts';

test.skipIf(noCompiler)(
  'a change that was undone at once is found 700 million instructions later, with progress',
  async () => {
    const folder = folderWith({ ...build(UNDONE_CHANGE), 'main.c': UNDONE_CHANGE });
    const { api, play } = await debug(openFolder(folder, 'kernel8.img', { speed: 1000 }));
    play(750);
    const progress = [];
    const watch = setInterval(() => progress.push(api.progress()), 1);
    const { message } = await api.go({ to: 'pixel', x: 0, y: 0 });
    clearInterval(watch);
    expect(message).toBe('This instruction last changed the dot at 0, 0.');
    expect((await api.view()).site.line.line).toBe(6);
    expect(progress.some((share) => share > 0 && share < 1)).toBe(true);
  },
);

test.skipIf(noCompiler).each([
  ['given up', (api) => api.cancel()],
  ['left for another run', (api) => api.attach()],
])('the workers of a search end when it is %s', async (_, end) => {
  const folder = folderWith(build(UNDONE_CHANGE));
  const { session, play } = await debug(openFolder(folder, 'kernel8.img', { speed: 15 }));
  play(3000);
  const running = new Set();
  const start = () => {
    const thread = { search: () => new Promise(() => {}), terminate: () => running.delete(thread) };
    running.add(thread);
    return thread;
  };
  const api = new Debugger({ cores: 3, start });
  await api.attach(session);
  // Each reading of the clock is a second later, so the search is long and takes many slices.
  let seconds = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => 1000 * seconds++);
  onTestFinished(() => clock.mockRestore());
  const move = api.go({ to: 'pixel', x: 0, y: 0 });
  expect(running.size).toBe(1);
  await end(api);
  expect([(await move).reason, running.size]).toEqual(['cancelled', 0]);
});

/**
 * Each key that is typed draws, or changes how the picture is shown. Capitals undo that at once.
 * Between keys it repeats its request for the screen's size, which changes nothing.
 */
const painter = (width, height) => `
static void ask(u32 tag, u32 a, u32 b, u32 c) {
  MESSAGE(m, 0, 12, 0, 0, 0, 0);
  m[1] = m[4] = 0, m[2] = tag, m[5] = a, m[6] = b, m[7] = c;
  send(m, 8);
}

void main() {
  volatile unsigned char *fb = screen(8);
  ask(0x48003, ${width}, ${height}, 0);
  ask(0x48004, ${width}, 2 * ${height}, 0);
  fb[${width} * ${height}] = 3;
  for (u32 page = 0, shade = 0, blank = 0;;) {
    while (REG(0x201018) & 0x10) ask(0x48003, ${width}, ${height}, 0), wait(100000);
    char key = REG(0x201000), action = key | 32;
    for (int times = key == action ? 1 : 2; times > 0; times--) {
      if (action == 'p') ask(0x48009, 0, (page ^= 1) * ${height}, 0);
      else if (action == 'q') ask(0x4800b, 1, 1, shade ^= 0xff);
      else if (action == 'r') ask(0x40002, blank ^= 1, 0, 0);
      else fb[(action - 'a') * ${(width * height) / 4}] ^= 1;
    }
  }
}`;

test.skipIf(noCompiler).each([
  [640, 480, 1],
  [1024, 768, 2],
])(
  'on %i by %i, skipping the time in which a dot is not written changes no answer',
  (width, height, seed) => {
    const random = new Random(seed);
    const keys = 'aabbccddeeffgghhAAABBBCCCDDDpqPQR';
    const share = compareDotSearches(programOf(painter(width, height)), {
      choices: { speed: 1 },
      random,
      dots: [0, 1, 2, 3].map((quarter) => ({ x: 0, y: (quarter * height) / 4 })),
      input: () => ({ type: 'text', text: keys[random.below(keys.length)] }),
      budgetBytes: 300_000,
    });
    expect(share).toBeLessThan(0.8);
  },
);
