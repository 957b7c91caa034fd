import type { Advice } from '../../../core/diagnostic.ts';
import { Trap } from '../../../engine/index.ts';

/** The codes that go into Cause. */
export const CODES = {
  load: 4,
  store: 5,
  syscall: 8,
  break: 9,
  undefined: 10,
  overflow: 12,
  trap: 13,
} as const;

export type MipsException = {
  /** MARS's own words. */
  readonly text: string;
} & (
  | {
      readonly kind: 'load' | 'store';
      readonly problem: 'unaligned' | 'outside' | 'text';
      readonly address: number;
      readonly size: number;
    }
  /** No handler can catch a `fatal` one. */
  | { readonly kind: 'syscall' | 'fatal'; readonly advice: Advice }
  | { readonly kind: 'interrupt'; readonly cause: number }
  | { readonly kind: 'break' | 'undefined' | 'overflow' | 'trap' | 'oddRegister' | 'jumpToZero' }
);

/** Abandons an instruction: for an exception, or, with none, to try it again when there is input. */
export class Abandon extends Trap {
  readonly exception: MipsException | null;

  constructor(exception: MipsException | null) {
    super();
    this.exception = exception;
  }
}
