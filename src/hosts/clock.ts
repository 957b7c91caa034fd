/** A stretch of a run. */
export interface TimeSpan {
  readonly fromMs: number;
  readonly toMs: number;
}

/** A moment of a run as minutes, seconds and tenths: 1:02.5. */
export function clock(ms: number): string {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}
