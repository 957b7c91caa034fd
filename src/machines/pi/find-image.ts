/** Finds the image among a folder's files, or says how to build one. */
import { oneOf } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { hashNumbers } from '../../core/hash.ts';
import { refuse } from './image.ts';
import { IMAGE_NAME } from './recognise.ts';

/** The firmware's own files, which lie on an SD card beside the image. */
const FIRMWARE_FILE = /(^|\/)(start[^/]*|recovery)\.elf$/i;
/** In order of preference. */
const USUAL_NAMES = [
  /kernel8\.img$/i,
  /kernel8[^/]*\.img/i,
  /kernel8\.elf$/i,
  /kernel7l?\.img$/i,
  /kernel\.img$/i,
  /\.img/i,
  /./,
];
/** A course's boards booted this, and games were then sent to them. Its students keep it as kernel.img. */
const JTAG_STUB = { bytes: 4580, hash: 0x701c_db2d };

/** `entry` is the file that the user named, which may be source. */
export function findImage(folder: Folder, entry?: string): string {
  const isStub = (path: string): boolean => isJtagStub(folder, path);
  const isNamed = entry !== undefined && IMAGE_NAME.test(entry);
  if (isNamed && !isStub(entry)) return entry;
  const images = folder
    .paths()
    .filter((path) => IMAGE_NAME.test(path) && !FIRMWARE_FILE.test(path));
  const all = images.filter((path) => !isStub(path));
  const best = USUAL_NAMES.map((name) => all.filter((path) => name.test(path))).find(
    (paths) => paths.length > 0,
  );
  if (isNamed || (!best && images.length > 0)) refuseStub(entry ?? images[0], best);
  if (!best) return refuseSource(folder, entry);
  const depthOf = (path: string): number => path.split('/').length;
  const top = best.filter((path) => best.every((other) => depthOf(path) <= depthOf(other)));
  const examples = oneOf(top.slice(0, 3));
  if (entry !== undefined) {
    refuse(entry, 'This is source for a Raspberry Pi.', `Build it, and open ${examples}.`);
  }
  if (top.length > 1) {
    refuse(
      undefined,
      `There are ${best.length} images here.`,
      `Open one of them, such as ${examples}.`,
    );
  }
  return top[0];
}

function isJtagStub(folder: Folder, path: string): boolean {
  const bytes = /(^|\/)kernel\.img$/i.test(path) ? folder.read(path) : undefined;
  return bytes?.length === JTAG_STUB.bytes && hashNumbers(bytes) === JTAG_STUB.hash;
}

function refuseStub(path: string, others: readonly string[] = []): never {
  const home = path.replace(/[^/]*$/, '');
  const game = others.find((other) => other.startsWith(home));
  return refuse(
    path,
    'This is only the stub that waits for a program to be sent over JTAG.',
    game ? `Open ${game}.` : 'Open the kernel7.img or output.elf that make builds.',
  );
}

function refuseSource(folder: Folder, entry: string | undefined): never {
  const hasMakefile = folder.paths().some((path) => /(^|\/)makefile$/i.test(path));
  const compiler = 'a cross compiler, such as aarch64-none-elf-gcc, arm-none-eabi-gcc or clang';
  return refuse(
    entry,
    'This is source for a Raspberry Pi, with no image. Dotcade does not build it.',
    `${hasMakefile ? `Install ${compiler}, and run make` : `Build it with ${compiler}`}. Then open the image that it makes, such as kernel8.img.`,
  );
}
