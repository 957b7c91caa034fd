import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { quote, UsageError } from '../../core/diagnostic.ts';
import { valuesOf } from '../../core/settings.ts';
import { exportedTarget, exportPage, TEMPLATE } from '../exported.ts';
import { say } from './exit.ts';
import type { MachineOptions } from './options.ts';
import { APP_FOLDER } from './server.ts';
import { openTarget } from './target.ts';

export async function exportGame(
  name: string,
  file: string,
  options: MachineOptions,
): Promise<void> {
  // Swapped arguments must not overwrite a program.
  if (!/\.html?$/i.test(file)) {
    throw new UsageError(`${quote(file)} is not a page's name. Use one that ends in .html.`);
  }
  const target = await openTarget(name, options);
  const { program, replay } = target;
  const settings = valuesOf(program.settings(target.choices));
  // A program that does not start is reported here, and not on a friend's screen.
  program.start(settings, replay?.seed ?? options.seed ?? 1);
  const template = await readFile(join(APP_FOLDER, TEMPLATE), 'utf8');
  const page = exportPage(
    template,
    exportedTarget(target, settings, { seed: options.seed, replay }),
  );
  await writeFile(file, page);
  say(`Wrote ${file}. It plays in a browser, with no server or network.`);
}
