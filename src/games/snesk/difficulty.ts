/** Times in milliseconds are whole frames. */
export interface Difficulty {
  readonly name: string;
  readonly stepMs: number;
  readonly ghostMs: number;
  /** For Collect, then Hunt. */
  readonly seconds: readonly [number, number];
}

export const FRAME_MS = 10;

export const DIFFICULTIES: Readonly<Record<string, Difficulty>> = {
  easy: { name: 'EASY', stepMs: 140, ghostMs: 320, seconds: [90, 135] },
  normal: { name: 'NORMAL', stepMs: 100, ghostMs: 230, seconds: [60, 90] },
  hard: { name: 'HARD', stepMs: 70, ghostMs: 150, seconds: [40, 60] },
};
