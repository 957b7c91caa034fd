/** What the config.txt beside an image says of it. */
import { decodeText, type Folder } from '../../../core/files.ts';
import type { Detected, Detections } from '../../../core/settings.ts';
import { addressText } from '../settings.ts';

/** The config.txt in the image's own folder. */
export function findConfig(folder: Folder, imagePath: string): string | undefined {
  const wanted = imagePath.replace(/[^/]*$/, 'config.txt').toLowerCase();
  return folder.paths().find((path) => path.toLowerCase() === wanted);
}

export function readConfig(folder: Folder, path: string): Detections {
  const found: Record<string, Detected> = {};
  const lines = decodeText(folder.read(path) ?? new Uint8Array()).split(/\r\n?|\n/);
  lines.forEach((line, index) => {
    const [, name, text] = /^\s*(\w+)\s*=\s*(\w+)/.exec(line.toLowerCase()) ?? [];
    const [number, evidence] = [Number(text), `from line ${index + 1} of ${path}`];
    if (name === 'kernel_old' && number === 1) found.load_address = { value: '0', evidence };
    else if (name === 'kernel_address' && number % 4 === 0 && number < 2 ** 32) {
      found.load_address = { value: addressText(number), evidence };
    } else if (name === 'framebuffer_swap' && number === 0) {
      found.pixel_order = { value: 'rgb', evidence };
    }
  });
  return found;
}
