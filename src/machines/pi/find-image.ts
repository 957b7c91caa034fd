/** Finds the image among a folder's files, or says how to build one. */
import { oneOf } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { refuse } from './image.ts';
import { IMAGE_NAME } from './recognise.ts';

/** The firmware's own files, which lie on an SD card beside the image. */
const FIRMWARE_FILE = /(^|\/)(start[^/]*|recovery)\.elf$/i;
/** In order of preference. */
const USUAL_NAMES = [/kernel8\.img$/i, /kernel8[^/]*\.img/i, /kernel8\.elf$/i, /\.img/i, /./];

/** `entry` is the file that the user named, which may be source. */
export function findImage(folder: Folder, entry?: string): string {
  if (entry !== undefined && IMAGE_NAME.test(entry)) return entry;
  const all = folder.paths().filter((path) => IMAGE_NAME.test(path) && !FIRMWARE_FILE.test(path));
  const best = USUAL_NAMES.map((name) => all.filter((path) => name.test(path))).find(
    (paths) => paths.length > 0,
  );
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

function refuseSource(folder: Folder, entry: string | undefined): never {
  const hasMakefile = folder.paths().some((path) => /(^|\/)makefile$/i.test(path));
  const compiler = 'a cross compiler for 64-bit ARM, such as aarch64-none-elf-gcc or clang';
  return refuse(
    entry,
    'This is source for a Raspberry Pi, with no image. Dotcade does not build it.',
    `${hasMakefile ? `Install ${compiler}, and run make` : `Build it with ${compiler}`}. Then open the kernel8.img that it makes.`,
  );
}
