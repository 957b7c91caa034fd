/** The boot tags that the firmware leaves below a 32-bit image. */
import { BOOT_TAGS, type PiCpu } from '../cpu.ts';
import type { PiModel } from './models.ts';

const [ATAG_CORE, ATAG_MEM, ATAG_CMDLINE] = [0x5441_0001, 0x5441_0002, 0x5441_0009];
/** Tutorials print the line that the firmware composes for Linux, as their first text. */
const COMMAND_LINE = new TextEncoder().encode('console=ttyAMA0,115200 console=tty1 rootwait');

/** Each tag starts with its length in words. The zeros that follow end the text, and the list. */
export function writeBootTags(cpu: PiCpu, { gpuMemory }: PiModel): void {
  const tags = Uint32Array.of(
    ...[5, ATAG_CORE, 0, 0, 0],
    ...[4, ATAG_MEM, gpuMemory.start, 0],
    ...[2 + Math.ceil((COMMAND_LINE.length + 1) / 4), ATAG_CMDLINE],
  );
  cpu.engine.ram.write(BOOT_TAGS, new Uint8Array(tags.buffer));
  cpu.engine.ram.write(BOOT_TAGS + tags.byteLength, COMMAND_LINE);
}
