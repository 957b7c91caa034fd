import { folderOf } from '../../core/files.ts';
import type { Program } from '../../core/program.ts';
import { SnakeBot } from '../../games/snake/bot.ts';
import { loadFirmware } from '../../machines/mcs51/program.ts';
import type { Source } from '../source.ts';
import { textFiles } from './text-files.ts';

const entry = 'snake.hex';
const files = textFiles(
  import.meta.glob<string>('./*.{hex,cdb,c,h}', {
    base: '../../../examples/snake-8051',
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);

/** A replay needs only the HEX file. The rest is for the debugger. */
export const source: Source = { files: new Map([[entry, files.get(entry) as Uint8Array]]), entry };

const program: Program = Object.assign(await loadFirmware(folderOf(files), entry), {
  title: 'Snake.hex',
  bot: () => new SnakeBot(16),
});

export default program;
