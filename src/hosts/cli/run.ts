import { writeFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { type Diagnostic, formatDiagnostic, LoadError, UsageError } from '../../core/diagnostic.ts';
import { parseDuration, parseKeyScript } from '../../core/key-script.ts';
import { hasStopped, type Machine, msToTicks } from '../../core/machine.ts';
import { Player } from '../../core/player.ts';
import { valuesOf } from '../../core/settings.ts';
import { runWithin } from '../pace.ts';
import { EXIT, plainText, say } from './exit.ts';
import type { MachineOptions } from './options.ts';
import { type RunReport, reportInvalid, reportRun } from './run-report.ts';
import { readTarget } from './target.ts';

interface RunOptions extends MachineOptions {
  readonly for?: string;
  readonly keys?: string;
  readonly bot?: boolean;
  readonly png?: string;
  readonly scale: number;
  readonly json?: boolean;
}

/** How long a run without `--for` may go on. */
const LIMIT_MS = 30 * 60_000;
const OVER_LIMIT: Diagnostic = {
  severity: 'error',
  message: 'The program was still running after 30 emulated minutes.',
  remedy: 'Say how long to run it, as in --for 10s.',
};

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
  const { program, choices } = await readTarget(name, options.set);
  if (options.bot && !program.bot) throw new UsageError(`${program.title} has no bot.`);
  const settings = valuesOf(program.settings(choices));
  const machine = program.start(settings, options.seed ?? 1);
  const player = new Player(machine, {
    script: parseKeyScript(options.keys ?? '', machine.controls),
    bot: options.bot ? program.bot?.(settings) : undefined,
  });

  await play(player, msToTicks(machine, forMs ?? LIMIT_MS), !options.json);
  if (options.png) await savePicture(machine, options.png, options.scale);
  const report = reportRun(machine, settings);
  if (forMs !== undefined || machine.status !== 'running') return report;
  return { ...report, status: 'limit', diagnostics: [...report.diagnostics, OVER_LIMIT] };
}

async function play(player: Player, until: number, echo: boolean): Promise<void> {
  const { machine } = player;
  let printed = 0;
  do {
    runWithin(player, until, 50);
    if (echo) {
      const text = machine.output.slice(printed);
      process.stdout.write(process.stdout.isTTY ? plainText(text) : text);
      printed += text.length;
    }
    await setImmediate();
  } while (machine.now < until && !hasStopped(machine));
}

async function savePicture(machine: Machine, file: string, scale: number): Promise<void> {
  const screen = machine.screen();
  if (!screen) return say(`dotcade: The program has no display, so ${file} was not written.`);
  const { encodePng } = await import('../png.ts');
  await writeFile(file, encodePng(screen, scale));
}

function summarise({ diagnostics, status, timeMs, score }: RunReport): void {
  for (const diagnostic of diagnostics) say(formatDiagnostic(diagnostic));
  if (status !== 'running') return;
  say(`Still running at ${timeMs / 1000} s${score === undefined ? '' : `, with score ${score}`}.`);
}
