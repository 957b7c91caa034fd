import { writeFile } from 'node:fs/promises';
import { type Diagnostic, formatDiagnostic, LoadError, UsageError } from '../../core/diagnostic.ts';
import { parseDuration, parseKeyScript } from '../../core/key-script.ts';
import { type Machine, msToTicks } from '../../core/machine.ts';
import { Player } from '../../core/player.ts';
import { valuesOf } from '../../core/settings.ts';
import type { DiskFolder } from './disk.ts';
import { EXIT, say } from './exit.ts';
import { playHeadless } from './headless.ts';
import type { MachineOptions } from './options.ts';
import { type RunReport, reportInvalid, reportRun } from './run-report.ts';
import { readTarget } from './target.ts';

interface RunOptions extends MachineOptions {
  readonly for?: string;
  readonly keys?: string;
  readonly bot?: boolean;
  readonly png?: string;
  readonly scale: number;
  readonly write?: boolean;
  readonly json?: boolean;
}

/** How long a run without `--for` may go on. */
const LIMIT_MS = 30 * 60_000;
const LIMIT_INSTRUCTIONS = 10_000_000_000;

function overLimit(limit: string): Diagnostic {
  const message = `The program was still running after ${limit}.`;
  return { severity: 'error', message, remedy: 'Say how long to run it, as in --for 10s.' };
}

export async function run(target: string, options: RunOptions): Promise<void> {
  const report = await runTarget(target, options).catch((error: unknown) => {
    if (error instanceof LoadError) return reportInvalid(error.diagnostics);
    throw error;
  });
  if (options.json) process.stdout.write(`${JSON.stringify(report)}\n`);
  else summarise(report);
  const { status } = report;
  if (status === 'invalid' || status === 'fault' || status === 'limit') {
    process.exitCode = EXIT[status];
  }
}

async function runTarget(name: string, options: RunOptions): Promise<RunReport> {
  const forMs = options.for === undefined ? undefined : parseDuration(options.for);
  const { program, choices, disk } = await readTarget(name, options.set);
  if (options.write && !disk) throw new UsageError('--write needs a program in a folder on disk.');
  if (options.bot && !program.bot) throw new UsageError(`${program.title} has no bot.`);
  const settings = valuesOf(program.settings(choices));
  const machine = program.start(settings, options.seed ?? 1);
  const script = parseKeyScript(options.keys ?? '', machine.controls);
  const bot = options.bot ? program.bot?.(settings) : undefined;
  const until = msToTicks(machine, forMs ?? LIMIT_MS);

  await playHeadless(new Player(machine, { script, bot }), {
    until,
    maxInstructions: forMs === undefined ? LIMIT_INSTRUCTIONS : Number.POSITIVE_INFINITY,
    keysEnd: msToTicks(machine, script.at(-1)?.ms ?? -1),
    echo: !options.json,
  });
  if (options.png) await savePicture(machine, options.png, options.scale);
  saveWritten(machine, options.write ? disk : undefined);
  const report = reportRun(machine, settings);
  if (forMs !== undefined || machine.status !== 'running') return report;
  const limit = overLimit(machine.now < until ? '10 billion instructions' : '30 emulated minutes');
  const where = machine.explainLimit ? [machine.explainLimit()] : [];
  return { ...report, status: 'limit', diagnostics: [...report.diagnostics, limit, ...where] };
}

function saveWritten(machine: Machine, disk: DiskFolder | undefined): void {
  const written = machine.written?.() ?? new Map();
  for (const [path, bytes] of written) disk?.write(path, bytes);
  if (!disk && written.size > 0) {
    say(`dotcade: The program wrote ${[...written.keys()].join(', ')}. Add --write to save that.`);
  }
}

async function savePicture(machine: Machine, file: string, scale: number): Promise<void> {
  const screen = machine.screen();
  if (!screen) return say(`dotcade: The program has no display, so ${file} was not written.`);
  const { encodePng } = await import('../png.ts');
  await writeFile(file, encodePng(screen, scale));
}

function summarise({ diagnostics, status, timeMs, score }: RunReport): void {
  for (const diagnostic of diagnostics) say(formatDiagnostic(diagnostic));
  if (status === 'waiting') say('The program is waiting for input. Give it on standard input.');
  if (status !== 'running') return;
  say(`Still running at ${timeMs / 1000} s${score === undefined ? '' : `, with score ${score}`}.`);
}
