/** The ways to draw a screen. `auto` is half blocks, or a game's cells where those do not fit. */
export const VIEWS = ['auto', 'blocks', 'sextants', 'braille'] as const;

export type TerminalView = (typeof VIEWS)[number];
