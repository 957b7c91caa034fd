import type { AccessWatcher } from '../../core/watchers.ts';

/** What `MipsMachine.watch` takes. The loads and stores of a system call are reported too. */
export interface MipsWatcher extends AccessWatcher {
  /** The one system call that `syscall` reports; all if absent. Loops of others may be skipped. */
  readonly service?: number;
  /** Before a system call does its work. */
  syscall?(service: number): unknown;
}

export function watchesCall(watcher: MipsWatcher, service: number): boolean {
  return watcher.syscall !== undefined && (watcher.service ?? service) === service;
}
