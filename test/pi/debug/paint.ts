import { readFileSync } from 'node:fs';
import { imageParts, readElf } from '../../../src/machines/pi/elf/index.ts';

export const paintFile = (name) =>
  new Uint8Array(readFileSync(new URL(`paint/${name}`, import.meta.url)));

/** What `objcopy -O binary` makes. */
export function imageOf(elf) {
  const parts = imageParts(readElf(elf));
  const [{ address: start }, last] = [parts[0], parts.at(-1)];
  const image = new Uint8Array(last.address + last.bytes.length - start);
  for (const { address, bytes } of parts) image.set(bytes, address - start);
  return image;
}

/** The program as a student has it, built at `O0` or `O2`. */
export function paintFiles(level, elf = paintFile(`${level}.elf`)) {
  return new Map([
    ['kernel8.img', imageOf(elf)],
    ['kernel8.elf', elf],
    ...['boot.s', 'paint.c', 'screen.h'].map((name) => [`src/${name}`, paintFile(name)]),
  ]);
}

/** Sets some of the program's `int` variables in its ELF file, as a rebuild would. */
export function rebuilt(level, values) {
  const bytes = paintFile(`${level}.elf`);
  const { symbols } = readElf(bytes);
  for (const [name, value] of Object.entries(values)) {
    const { address, section } = symbols.find((each) => each.name === name);
    const offset = section.bytes.byteOffset + address - section.address;
    new DataView(bytes.buffer).setInt32(offset, value, true);
  }
  return bytes;
}
