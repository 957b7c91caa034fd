import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { valuesOf } from '../../core/settings.ts';
import { filesOf, sourceFromJson } from '../../load/source.ts';
import { exportedTarget, exportPage, TEMPLATE } from '../export/page.ts';
import { say } from './exit.ts';
import type { StartFlags } from './options.ts';
import { checkOutput, EXPORTED_PAGE } from './output-file.ts';
import { APP_FOLDER } from './server.ts';
import { openTarget } from './target.ts';
import { writeWhole } from './whole-file.ts';

export async function exportGame(name: string, file: string, options: StartFlags): Promise<void> {
  checkOutput('export', file, EXPORTED_PAGE, [name, options.replay]);
  const target = await openTarget(name, options);
  const { program, replay } = target;
  const settings = valuesOf(program.settings(target.choices));
  // A program that does not start is reported here, and not on a friend's screen.
  program.start(settings, replay?.seed ?? options.seed ?? 1);
  const template = await readFile(join(APP_FOLDER, TEMPLATE), 'utf8');
  const exported = exportedTarget(target, settings, { seed: options.seed, replay });
  writeWhole(file, [exportPage(template, exported)]);
  const files = filesOf(sourceFromJson(exported.source));
  const held = files.length > 0 ? `, with ${files.join(', ')}` : '';
  say(`Wrote ${file}${held}. It plays in a browser, with no server or network.`);
}
