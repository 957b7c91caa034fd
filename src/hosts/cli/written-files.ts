import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { Machine } from '../../core/machine.ts';
import type { DiskFolder } from './disk.ts';
import { EXIT, say } from './exit.ts';

/** Saves what a program has written, and names each file. A guessed path replaces nothing. */
export function saveWrittenFiles(machine: Machine, disk: DiskFolder): void {
  const guesses = machine.guessedWrites?.() ?? new Map<string, string>();
  const exactFirst = [...(machine.written?.() ?? [])].sort(
    ([a], [b]) => Number(guesses.has(a)) - Number(guesses.has(b)),
  );
  for (const [guess, bytes] of exactFirst) {
    const given = guesses.get(guess);
    const exact = given === undefined ? guess : pathWithin(disk, given);
    if (exact === undefined && existsSync(join(disk.root, guess))) {
      say(
        `dotcade: Did not save ${given}, which is not in the program's folder. ${guess} is ` +
          "another file. To replace it, give its path from the program's folder.",
      );
      process.exitCode = EXIT.failed;
      continue;
    }
    disk.write(exact ?? guess, bytes);
    say(exact === undefined ? `Wrote ${guess}, in place of ${given}.` : `Wrote ${exact}.`);
  }
}

/** Where an absolute path leads in the folder, if it is a path of this computer that leads there. */
function pathWithin(disk: DiskFolder, file: string): string | undefined {
  if (!isAbsolute(file) || !existsSync(dirname(file))) return undefined;
  const inner = relative(disk.root, join(realpathSync(dirname(file)), basename(file)));
  const path = inner.replaceAll(sep, '/');
  return !isAbsolute(inner) && disk.covers(path) ? path : undefined;
}
