import { type Diagnostic, formatDiagnostic, LoadError, UsageError } from '../../core/diagnostic.ts';
import { parseDuration, parseKeyScript } from '../../core/key-script.ts';
import { msToTicks } from '../../core/machine.ts';
import { Player } from '../../core/player.ts';
import { valuesOf } from '../../core/settings.ts';
import { Timeline } from '../../core/timeline.ts';
import { ENDED_DIFFERENTLY, hashEnd } from '../../load/replay.ts';
import { EXIT, say } from './exit.ts';
import { playHeadless } from './headless.ts';
import type { StartFlags } from './options.ts';
import { checkOutput, GIF, PNG, REPLAY } from './output-file.ts';
import { type RunJson, reportInvalid, reportRun } from './run-report.ts';
import { type ResultOptions, saveResults } from './run-results.ts';
import { openTarget } from './target.ts';

interface RunOptions extends StartFlags, ResultOptions {
  readonly for?: string;
  readonly keys?: string;
  readonly bot?: boolean;
  readonly json?: boolean;
  readonly stdin: boolean;
}

/** How long a run may go on that has no `--for`, and is no replay with an end of its own. */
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

async function runTarget(name: string, options: RunOptions): Promise<RunJson> {
  const forMs = options.for === undefined ? undefined : parseDuration(options.for);
  const inputs = [name, options.replay];
  checkOutput('--png', options.png, PNG, inputs);
  checkOutput('--gif', options.gif, GIF, inputs);
  checkOutput('--record', options.record, REPLAY, inputs);
  if (options.gif) (await import('../export/gif.ts')).checkGifLength(forMs ?? 0);
  const target = await openTarget(name, options);
  const { program, disk, replay } = target;
  if (options.write && !disk) throw new UsageError('--write needs a program in a folder on disk.');
  if (options.bot && !program.bot) throw new UsageError(`${program.title} has no bot.`);
  if (replay && (options.bot || options.keys !== undefined)) {
    throw new UsageError('A replay has its own input: drop --keys and --bot.');
  }
  const inForce = program.settings(target.choices);
  const settings = valuesOf(inForce);
  const seed = replay?.seed ?? options.seed ?? 1;
  const machine = program.start(settings, seed);
  const script = parseKeyScript(options.keys ?? '', machine.controls);
  const bot = options.bot ? program.bot?.(settings) : undefined;
  const timeline =
    replay || options.record || options.gif ? new Timeline(machine, replay?.inputLog) : undefined;
  const recordedEnd = replay && timeline?.end;
  const asked = forMs === undefined ? undefined : msToTicks(machine, forMs);
  const until = Math.min(asked ?? Infinity, recordedEnd ?? Infinity);
  const open = asked === undefined && !replay;

  await playHeadless(new Player(machine, { script, bot, timeline }), {
    until: open ? msToTicks(machine, LIMIT_MS) : until,
    maxInstructions: open ? LIMIT_INSTRUCTIONS : Infinity,
    keysEnd: msToTicks(machine, script.at(-1)?.ms ?? -1),
    echo: !options.json,
    replaying: replay !== undefined,
    readsStdin: options.stdin,
    isScripted: script.length > 0 || bot !== undefined,
  });
  const report = reportRun(machine, inForce);
  const differs = replay && !timeline?.inPast && hashEnd(machine) !== replay.hash;
  const run = { settings, seed, rewound: replay?.rewound ?? false };
  await saveResults({ target, machine, timeline, run }, options);

  const failing = (status: RunJson['status'], ...more: Diagnostic[]): RunJson => ({
    ...report,
    status,
    diagnostics: [...report.diagnostics, ...more],
  });
  if (differs) return failing('invalid', ENDED_DIFFERENTLY);
  if (!open || machine.status !== 'running') return report;
  const tooMany = (machine.instructions ?? 0) >= LIMIT_INSTRUCTIONS;
  const limit = overLimit(
    tooMany ? '10 billion instructions' : `${report.timeMs / 60_000} emulated minutes`,
  );
  return failing('limit', limit, ...(machine.explainLimit ? [machine.explainLimit()] : []));
}

function summarise({ diagnostics, status, timeMs, score }: RunJson): void {
  for (const diagnostic of diagnostics) say(formatDiagnostic(diagnostic));
  if (status === 'waiting') say('The program is waiting for input. Give it on standard input.');
  if (status !== 'running') return;
  say(`Still running at ${timeMs / 1000} s${score === undefined ? '' : `, with score ${score}`}.`);
}
