import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { folderOf } from '../../../src/core/files.ts';
import shipped from '../../../src/load/examples/snesk-pi.ts';
import { matchesImage, readElf } from '../../../src/machines/pi/elf/index.ts';
import { loadPi } from '../../../src/machines/pi/program.ts';
import { boot, playToTheEnd } from '../../pi/snesk-support.ts';
import { scratch } from '../../support/cli.ts';
import { isProgramMissing } from '../../support/programs.ts';

const EXAMPLE = resolve('examples/snesk-pi');
const read = (folder, name) => new Uint8Array(readFileSync(join(folder, name)));
const checksumIn = (folder) =>
  readElf(read(folder, 'kernel8.elf')).symbols.find(({ name }) => name === 'source_checksum')
    .address;

test('the committed image is that of the committed ELF file, which names no absolute path', () => {
  const elf = read(EXAMPLE, 'kernel8.elf');
  expect(matchesImage(readElf(elf), read(EXAMPLE, 'kernel8.img'))).toBe(true);
  expect(Buffer.from(elf).toString('latin1')).not.toMatch(/\0(\/|[A-Z]:\\)[\w.-]{3,}[\\/]\w/);
});

describe.skipIf(isProgramMissing('aarch64-linux-gnu-gcc'))('rebuilt from its source', () => {
  test('it is what was committed, builds with no warning, and the bot wins it on a Pi 3', () => {
    const folder = join(scratch(), 'a copy');
    cpSync(EXAMPLE, folder, { recursive: true, filter: (path) => !/kernel8/.test(path) });
    const made = spawnSync('make', ['CROSS=aarch64-linux-gnu-'], { cwd: folder, encoding: 'utf8' });
    expect(made).toMatchObject({ status: 0, stderr: '' });
    expect(checksumIn(EXAMPLE), 'The image is stale. Run make in examples/snesk-pi.').toBe(
      checksumIn(folder),
    );

    const rebuilt = loadPi(folderOf(new Map([['kernel8.img', read(folder, 'kernel8.img')]])));
    const options = { bot: true, seed: 2, set: { board: 'pi3' } };
    const game = boot(Object.assign(rebuilt, { bot: shipped.bot }), options);
    expect(playToTheEnd(game)).toContain('NEW BEST!');
    expect(game.diagnostics).toEqual([]);
  });
});

test.skipIf(isProgramMissing('qemu-system-aarch64'))('QEMU shows the same title', async () => {
  const { pixels, palette } = boot(shipped, { set: { board: 'pi3' } })
    .after(0)
    .picture();
  const title = Buffer.concat([
    Buffer.from('P6\n320 180\n255\n'),
    Buffer.from([...pixels].flatMap((pixel) => [16, 8, 0].map((shift) => palette[pixel] >> shift))),
  ]);
  // The title has two poses, and a dump may also come too early or catch it half drawn.
  let matches = false;
  for (let ms = 300; ms < 3000 && !matches; ms += 130) matches = title.equals(await qemuScreen(ms));
  expect(matches).toBe(true);
});

/** Boots afresh and dumps a stopped machine once, because QEMU can hang if dumped while it runs. */
async function qemuScreen(afterMs) {
  const cwd = scratch();
  const args = '-M raspi3b -display none -serial null -monitor stdio -kernel'.split(' ');
  const qemu = spawn('qemu-system-aarch64', [...args, join(EXAMPLE, 'kernel8.img')], {
    cwd,
    stdio: ['pipe', 'ignore', 'inherit'],
    timeout: afterMs + 3000,
    killSignal: 'SIGKILL',
  });
  const exited = once(qemu, 'exit');
  await setTimeout(afterMs);
  qemu.stdin.write('stop\nscreendump screen.ppm\nquit\n');
  await exited;
  const file = join(cwd, 'screen.ppm');
  return existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
}
