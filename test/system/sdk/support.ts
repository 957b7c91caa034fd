import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from '../../../src/hosts/library/index.ts';

/** A cartridge on the LED panel. `top` is line 2 of its file, and `start` begins on line 4. */
export function cartridge({ top = '', start }) {
  return `import { defineCartridge, LedBoard, Leds, type Game } from 'dotcade/kit';
${top}
export default defineCartridge({ title: 'Test', board: (seed) => new LedBoard(seed), start(board) {
${start}
} });`;
}

export async function openCode(code) {
  const folder = mkdtempSync(join(tmpdir(), 'dotcade-'));
  try {
    writeFileSync(join(folder, 'game.ts'), code);
    return await open(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
