/** Clang, LLVM's tools and QEMU, for A32. */
import { readFileSync, writeFileSync } from 'node:fs';
import { isProgramMissing } from '../../../support/programs.ts';
import { output, withFiles } from '../tools.ts';

export const QEMU = 'qemu-arm';
export const noClang = ['clang', 'ld.lld', 'llvm-objcopy'].some(isProgramMissing);
/** By the version of the architecture: our name for the core, which is QEMU's too, and LLVM's. */
export const CORES = {
  6: { part: 'arm1176', llvm: 'arm1176jzf-s' },
  7: { part: 'cortex-a7', llvm: 'cortex-a7' },
};

/** Compiles and links, with no library. */
export const clang = (version, ...args) =>
  output('clang', [
    ...['--target=arm-none-eabi', `-mcpu=${CORES[version].llvm}`, '-marm', '-mfloat-abi=soft'],
    ...['-ffreestanding', '-nostdlib', '-fuse-ld=lld', ...args],
  ]);

export const onQemu = (version, file, input) =>
  output(QEMU, ['-cpu', CORES[version].part, file], input);

export function imageOf(elf) {
  output('llvm-objcopy', ['-O', 'binary', elf, `${elf}.img`]);
  return readFileSync(`${elf}.img`);
}

/** A raw image of assembly source. */
export function assemble(source, { version = 7, origin = 0x8000 } = {}) {
  return withFiles((path) => {
    writeFileSync(path('a.s'), `.global _start\n_start:\n${source}\n`);
    const link = `-Wl,--oformat=binary,-Ttext=0x${origin.toString(16)}`;
    clang(version, '-w', '-Wa,--no-warn', link, path('a.s'), '-o', path('a.img'));
    return readFileSync(path('a.img'));
  });
}
