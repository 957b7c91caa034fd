/** GCC, binutils and QEMU for A64. Debian has them under these names on x86-64 and arm64 alike. */
import { readFileSync, writeFileSync } from 'node:fs';
import { ORIGIN } from '../../../pi/bare-core.ts';
import { output, withFiles } from '../tools.ts';

export const [GCC, OBJDUMP, OBJCOPY] = ['gcc', 'objdump', 'objcopy'].map(
  (name) => `aarch64-linux-gnu-${name}`,
);
export const QEMU = 'qemu-aarch64';
export const FREESTANDING = ['-ffreestanding', '-fno-stack-protector', '-fno-pie'];
export const LINK = [
  '-nostdlib',
  '-static',
  '-no-pie',
  '-Wl,--build-id=none,--no-warn-rwx-segments',
];

export const onQemu = (file, input) => output(QEMU, ['-cpu', 'cortex-a53', file], input);

/** A raw image of assembly source. */
export function assemble(source, origin = ORIGIN) {
  return withFiles((path) => {
    writeFileSync(path('a.s'), `.global _start\n_start:\n${source}\n`);
    output(GCC, [...LINK, `-Wl,-Ttext=${origin.toString(16)}`, path('a.s'), '-o', path('a.elf')]);
    output(OBJCOPY, ['-O', 'binary', path('a.elf'), path('a.img')]);
    return readFileSync(path('a.img'));
  });
}
