import type { CodeWatcher } from '../../core/watchers.ts';
import type { Range } from './layout.ts';

/** What `MipsMachine.watch` takes. Any handler may ask for a pause. */
export interface Watcher extends CodeWatcher {
  /** Where `load` and `store` look; everywhere if absent. Other addresses keep their speed. */
  readonly ranges?: readonly Range[];
  /** As a board's hooks are, these are called after the access, a system call's included. */
  load?(address: number, size: number, value: number): unknown;
  store?(address: number, size: number, value: number): unknown;
  /** The one system call that `syscall` reports; all if absent. Loops of others may be skipped. */
  readonly service?: number;
  /** Before a system call does its work. */
  syscall?(service: number): unknown;
}

export function hearsCall(watcher: Watcher, service: number): boolean {
  return watcher.syscall !== undefined && (watcher.service ?? service) === service;
}
