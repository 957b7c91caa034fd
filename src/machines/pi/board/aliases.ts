/**
 * A real board gives the framebuffer's address as the GPU sees it, such as 0xC0000000 and up, and
 * Dotcade gives a plain one. Some 32-bit programs subtract the difference, and do not mask it. That
 * leads them to another of the GPU's aliases, so those reach the framebuffer too.
 */
import type { Device } from '../../../engine/index.ts';
import type { PiCpu } from '../cpu.ts';
import type { PiModel } from './models.ts';

const ALIASES = [0x4000_0000, 0x8000_0000, 0xc000_0000];
/** Any more would reach the addresses of peripherals, whose use has a message of its own. */
const ALIASED_BYTES = 0x200_0000;

export function framebufferAliases({ gpuMemory }: PiModel, cpu: () => PiCpu): Device[] {
  return ALIASES.map((alias) => ({
    start: alias + gpuMemory.start,
    end: alias + gpuMemory.start + ALIASED_BYTES,
    load: (address, size) => cpu().engine.memory.load(address - alias, size),
    store: (address, size, value) => cpu().engine.memory.store(address - alias, size, value),
  }));
}
