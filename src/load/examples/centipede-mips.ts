import text from '../../../examples/centipede.asm?raw';
import { folderOf } from '../../core/files.ts';
import type { Program } from '../../core/program.ts';
import { CentipedeBot } from '../../games/centipede/bot.ts';
import { MODES } from '../../games/centipede/tuning.ts';
import { loadMips } from '../../machines/mips/program.ts';
import type { Source } from '../source.ts';

const entry = 'centipede.asm';
const files = new Map([[entry, new TextEncoder().encode(text)]]);

export const source: Source = { files, entry };

const program: Program = Object.assign(loadMips(folderOf(files), entry), {
  title: 'Centipede.asm',
  bot: () => new CentipedeBot(MODES.classic),
});

export default program;
