/** Finds the image among a folder's files, or says how to build one. */
import { type Diagnostic, oneOf, refuse } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { isJtagStub } from './detect/jtag-stub.ts';
import { type PiImage, readImage } from './image.ts';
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

/** `entry` is the file that the user named, which may be source. */
export function findImage(folder: Folder, entry?: string): PiImage {
  if (entry !== undefined && IMAGE_NAME.test(entry)) return readImage(folder, entry);
  const all = imagePaths(folder);
  const image = readImage(folder, chooseImage(folder, all, entry));
  const others = besideStub(folder, image);
  return others?.length ? readImage(folder, chooseImage(folder, others)) : image;
}

/** A first program that draws nothing yet looks like a stub, so one that is opened still runs. */
export function stubWarning(folder: Folder, image: PiImage): Diagnostic | undefined {
  const others = besideStub(folder, image);
  const game = others && preferred(others)?.[0];
  return (
    others && {
      severity: 'warning',
      file: image.path,
      message: 'This image only turns on JTAG, and waits for a program to be sent.',
      remedy: `Open ${game ?? 'the kernel7.img or output.elf that make builds'}.`,
    }
  );
}

/** For a JTAG stub, the other images in its folder and below. One with an ELF file is a student's own. */
function besideStub(folder: Folder, image: PiImage): string[] | undefined {
  if (image.elf || !isJtagStub(image)) return undefined;
  const home = image.path.replace(/[^/]*$/, '');
  return imagePaths(folder).filter((path) => path !== image.path && path.startsWith(home));
}

const imagePaths = (folder: Folder): string[] =>
  folder.paths().filter((path) => IMAGE_NAME.test(path) && !FIRMWARE_FILE.test(path));

const preferred = (paths: readonly string[]): string[] | undefined =>
  USUAL_NAMES.map((name) => paths.filter((path) => name.test(path))).find(({ length }) => length);

function chooseImage(folder: Folder, paths: readonly string[], entry?: string): string {
  const best = preferred(paths);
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
  const compiler = 'a cross compiler, such as aarch64-none-elf-gcc, arm-none-eabi-gcc or clang';
  return refuse(
    entry,
    'This is source for a Raspberry Pi, with no image. Dotcade does not build it.',
    `${hasMakefile ? `Install ${compiler}, and run make` : `Build it with ${compiler}`}. Then open the image that it makes, such as kernel8.img.`,
  );
}
