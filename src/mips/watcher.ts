import type { Range } from './layout.ts';

/**
 * Looks on at a run and changes nothing in it: see `MipsMachine.watch`. A handler that returns
 * true makes `run` return early, with `now` at the next instruction.
 */
export interface Watcher {
  /** Where `load` and `store` look; everywhere if absent. Other addresses keep their speed. */
  readonly ranges?: readonly Range[];
  /** As a board's hooks are, these are called after the access, a system call's included. */
  load?(address: number, size: number, value: number): unknown;
  store?(address: number, size: number, value: number): unknown;
  /** Before a system call does its work. */
  syscall?(service: number): unknown;
  /** After every instruction, with its address, which makes the run some 30 times slower. */
  step?(address: number): unknown;
}
