import { expect, test } from 'vitest';
import { openFolder } from '../../../src/load/open.ts';
import { debug } from '../../debug/rig.ts';
import { build, folderWith, noCompiler } from './board/support.ts';

const SOURCE = `void main() {
  volatile u32 *fb = screen(32);
  fb[0] = 1;
  wait(50000);
  fb[0] = 2;
  fb[0] = 1;
  for (u32 hash = 1;; hash = hash * 31 + (hash >> 7)) fb[9] = hash;
}`;

test.skipIf(noCompiler)(
  'a change that was undone at once is found 700 million instructions later, with progress',
  async () => {
    const folder = folderWith({ ...build(SOURCE), 'main.c': SOURCE });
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
