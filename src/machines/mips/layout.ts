import { type Range, within } from '../../core/ranges.ts';
import type { Dialect } from './dialect.ts';

export { type Range, within };

/** One of MARS's memory configurations. No address outside its six ranges exists. */
export interface Layout {
  /** As MARS's `mc` option spells it. */
  readonly name: LayoutName;
  /** Every address fits in 15 bits, so a label needs no `lui`. */
  readonly compact: boolean;
  readonly text: Range;
  /** Globals, static data and the heap. In the compact layouts the stack shares its top. */
  readonly data: Range;
  readonly stack: Range;
  readonly kernelText: Range;
  readonly kernelData: Range;
  readonly devices: Range;
  readonly externBase: number;
  readonly globalPointer: number;
  /** Where `.data` starts. */
  readonly staticBase: number;
  readonly heapBase: number;
  readonly stackPointer: number;
  readonly exceptionHandler: number;
}

export type LayoutName = 'Default' | 'CompactDataAtZero' | 'CompactTextAtZero';

const COMPACT = {
  compact: true,
  kernelText: { start: 0x4000, end: 0x4ffc },
  kernelData: { start: 0x5000, end: 0x7eff },
  devices: { start: 0x7f00, end: 0x7fff },
  externBase: 0x1000,
  globalPointer: 0x1800,
  exceptionHandler: 0x4180,
};

// The odd ends are MARS's own: it takes each configured limit as exclusive.
export const LAYOUTS: Readonly<Record<LayoutName, Layout>> = {
  Default: {
    name: 'Default',
    compact: false,
    text: { start: 0x0040_0000, end: 0x0080_0000 },
    data: { start: 0x1000_0000, end: 0x1040_0000 },
    stack: { start: 0x7fbf_fffd, end: 0x7fff_fffd },
    kernelText: { start: 0x8000_0000, end: 0x8040_0000 },
    kernelData: { start: 0x9000_0000, end: 0x9040_0000 },
    devices: { start: 0xffff_0000, end: 0xffff_ffff },
    externBase: 0x1000_0000,
    globalPointer: 0x1000_8000,
    staticBase: 0x1001_0000,
    heapBase: 0x1004_0000,
    stackPointer: 0x7fff_effc,
    exceptionHandler: 0x8000_0180,
  },
  CompactDataAtZero: {
    ...COMPACT,
    name: 'CompactDataAtZero',
    text: { start: 0x3000, end: 0x3ffc },
    data: { start: 0x0000, end: 0x2fff },
    stack: { start: 0x2001, end: 0x2ffd },
    staticBase: 0x0000,
    heapBase: 0x2000,
    stackPointer: 0x2ffc,
  },
  CompactTextAtZero: {
    ...COMPACT,
    name: 'CompactTextAtZero',
    text: { start: 0x0000, end: 0x0ffc },
    data: { start: 0x1000, end: 0x3fff },
    stack: { start: 0x3001, end: 0x3ffd },
    staticBase: 0x2000,
    heapBase: 0x3000,
    stackPointer: 0x3ffc,
  },
};

/** The layout as a dialect has it. Only the default layout varies. */
export function layoutIn({ memory }: Dialect, layout: Layout): Layout {
  if (!memory || layout.compact) return layout;
  return { ...layout, ...memory, stack: { start: 0x7fc0_0000, end: 0x8000_0000 } };
}

export function withHeapAbove(layout: Layout, dataEnd: number): Layout {
  const isAbove = dataEnd > layout.heapBase && within(layout.data, dataEnd);
  return isAbove ? { ...layout, heapBase: Math.ceil(dataEnd / 8) * 8 } : layout;
}

export function hex(word: number): string {
  return `0x${(word >>> 0).toString(16).padStart(8, '0')}`;
}
