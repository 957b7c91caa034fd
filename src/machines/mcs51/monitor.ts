/** Stands in for the monitor ROM of a training kit, whose programs are linked away from address 0. */
import { type HexBlocks, isFilled } from './detect/processor.ts';
import { SOURCES, vectorOf } from './peripherals/interrupts.ts';

const LJMP = 0x02;
const NOP = 0x00;

/** Adds a jump from reset to the first instruction, and from each vector to the program's own copy. */
export function withMonitor(blocks: HexBlocks): HexBlocks {
  const start = blocks.reduce((lowest, [address]) => Math.min(lowest, address), 0xffff);
  const jump = (from: number, to: number) =>
    [from, Uint8Array.of(LJMP, to >> 8, to & 0xff)] as const;
  if (start < 3) return start === 0 ? blocks : [[0, new Uint8Array(start).fill(NOP)], ...blocks];
  const vectors =
    start % 0x100 === 0
      ? [...SOURCES.keys()].map(vectorOf).filter((vector) => isFilled(blocks, start + vector))
      : [];
  return [jump(0, start), ...vectors.map((vector) => jump(vector, start + vector)), ...blocks];
}
