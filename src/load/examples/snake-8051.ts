import text from '../../../examples/snake-8051/snake.hex?raw';
import { folderOf } from '../../core/files.ts';
import type { Program } from '../../core/program.ts';
import { SnakeBot } from '../../games/snake/bot.ts';
import { loadFirmware } from '../../machines/mcs51/program.ts';
import type { Source } from '../source.ts';

const entry = 'snake.hex';
const files = new Map([[entry, new TextEncoder().encode(text)]]);

export const source: Source = { files, entry };

const program: Program = Object.assign(await loadFirmware(folderOf(files), entry), {
  title: 'Snake.hex',
  bot: () => new SnakeBot(16),
});

export default program;
