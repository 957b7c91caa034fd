/** Counts the strips and rows that the kit has drawn. The watchdog charges them to the game's loops. */
export const drawing = { steps: 0 };
