import type { TimeSpan } from '../clock.ts';

/** How much of a wait a GIF shows. */
const KEPT_MS = 1200;

/** The last `lengthMs` of play before a moment, oldest first, with each wait cut short. */
export function gifSpans(waits: readonly TimeSpan[], nowMs: number, lengthMs: number): TimeSpan[] {
  const cuts = waits.map(({ fromMs, toMs }) => ({
    fromMs: Math.min(toMs, fromMs + KEPT_MS),
    toMs,
  }));
  const spans: TimeSpan[] = [];
  for (let i = cuts.length, left = lengthMs; i >= 0 && left > 0; i--) {
    const toMs = cuts[i]?.fromMs ?? nowMs;
    const fromMs = Math.max(cuts[i - 1]?.toMs ?? 0, toMs - left);
    spans.unshift({ fromMs, toMs });
    left -= toMs - fromMs;
  }
  return spans;
}
