/** A snapshot on its way to another thread. */
import type { Snapshot } from './state.ts';

/**
 * A structured clone is never frozen, and a restore must know which parts were. So they are listed
 * beside the snapshot: within one message, both refer to the same clones.
 */
export interface SendableSnapshot {
  readonly snapshot: Snapshot;
  readonly frozen: readonly object[];
}

/** The machine that saved it must have `canSendSnapshots`. */
export function toSendable(snapshot: Snapshot): SendableSnapshot {
  return { snapshot, frozen: frozenParts(snapshot) };
}

export function fromSendable({ snapshot, frozen }: SendableSnapshot): Snapshot {
  for (const part of frozen) Object.freeze(part);
  return snapshot;
}

function frozenParts(part: unknown): object[] {
  if (typeof part !== 'object' || part === null || ArrayBuffer.isView(part)) return [];
  return Object.isFrozen(part) ? [part] : Object.values(part).flatMap(frozenParts);
}
