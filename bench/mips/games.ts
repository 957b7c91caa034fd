/** Games, played through each build's library much as the page plays them: a frame at a time. */
import { readdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { Driver } from '../../src/check/driver.ts';
import { hasStopped } from '../../src/core/machine.ts';
import { Random } from '../../src/core/random.ts';
import type { SettingValues } from '../../src/core/settings.ts';
import type { Mode } from '../../src/engine/index.ts';
import type { MipsMachine } from '../../src/machines/mips/machine.ts';
import type { MipsProgram } from '../../src/machines/mips/program.ts';
import { BUILDS } from '../builds.ts';
import { cpuMs, median, printTable } from '../measure.ts';

const OWN_GAMES = ['examples/centipede.asm', 'bench/mips/rain.asm'];
const FRAME_MS = 16;
const TAP_FRAMES = 15;
const GAME_MS = 20_000;
const ROUNDS = Number(process.env.DOTCADE_ROUNDS ?? 4);
/** Release 0.1.0 gave no warnings, so `off` compares the same work. It applies to this build alone. */
const WARNINGS = process.env.DOTCADE_WARNINGS;

interface Library {
  readonly Driver: typeof Driver;
  start(target: string): Promise<Driver>;
}

/** Taps keys at random, and takes a snapshot at each tap, as rewinding would. */
function tapAtRandom(driver: Driver): void {
  const random = new Random(1);
  const used = driver.machine.controls.filter(({ button }) => button);
  while (driver.timeMs < GAME_MS && !hasStopped(driver)) {
    const control = used[random.below(used.length || 1)]?.name;
    if (driver.status === 'waiting') driver.type('1\n');
    if (control) driver.hold(control);
    for (let frame = 0; frame < TAP_FRAMES; frame++) driver.wait(FRAME_MS);
    if (control) driver.release(control);
    driver.machine.save();
  }
}

interface Played {
  /** CPU time, with that of V8's compilers and collector on their own threads. */
  readonly ms: number;
  readonly wallMs: number;
  readonly driver: Driver;
}

/** Loads afresh, so that no compiled code is left over. That and starting are not timed. */
async function play(library: Library, path: string, mode: Mode, isOwn: boolean): Promise<Played> {
  const program = (await library.start(path)).program as MipsProgram;
  const chosen: SettingValues = WARNINGS && isOwn ? { warnings: WARNINGS } : {};
  const driver = new library.Driver({
    ...program,
    start: (settings, seed) => program.start({ ...settings, ...chosen }, seed, mode),
  });
  // V8's threads finish what came before, which is not to be charged to this run.
  await setTimeout(20);
  const started = performance.now();
  const ms = cpuMs(() => tapAtRandom(driver));
  return { ms, wallMs: performance.now() - started, driver };
}

/** The builds take turns to go first, and each is given its best time. */
async function compare(libraries: Library[], path: string): Promise<Record<string, number>> {
  const plain = await play(libraries[0], path, 'interpreter', true);
  const best: Played[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const order = [...libraries.keys()];
    for (const i of round % 2 ? order.reverse() : order) {
      const played = await play(libraries[i], path, 'adaptive', i === 0);
      if (!best[i] || played.ms < best[i].ms) best[i] = played;
    }
  }
  const [{ ms, driver }] = best;
  const machine = driver.machine as MipsMachine;
  if (!isDeepStrictEqual(machine.save(), plain.driver.machine.save())) {
    throw new Error(`${path} ended differently on the interpreter.`);
  }
  const share = (count: number): number => Math.round((100 * count) / machine.instructions);
  return {
    'Million instructions': machine.instructions / 1e6,
    'Compiled %': share(machine.effort.compiled),
    'Skipped %': share(machine.effort.skipped),
    'Interpreter ms': plain.ms,
    ...Object.fromEntries(BUILDS.map(({ name }, i) => [`${name} ms`, best[i].ms])),
    ...Object.fromEntries(BUILDS.map(({ name }, i) => [`${name} wall ms`, best[i].wallMs])),
    'Times real time': driver.timeMs / ms,
  };
}

export default async function mipsGames(): Promise<void> {
  const folder = process.env.MIPS_GAMES;
  if (!folder) console.log("Other people's games are left out. Set MIPS_GAMES to their folder.\n");
  const others = folder ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const libraries: Library[] = await Promise.all(
    BUILDS.map(({ library }) => import(/* @vite-ignore */ pathToFileURL(library).href)),
  );
  const figures = new Map<string, Record<string, number>>();
  for (const path of [...OWN_GAMES, ...others.sort()]) {
    try {
      figures.set(basename(path), await compare(libraries, realpathSync(path)));
    } catch (error) {
      if (!(error instanceof Error && 'diagnostics' in error)) throw error;
      console.log(`${basename(path)} is left out, since a build does not load it.\n`);
    }
  }
  const rows = [...figures.values()];
  const middle = Object.keys(rows[0]).map((column) => [
    column,
    median(rows.map((row) => row[column])),
  ]);
  printTable([
    ...[...figures].map(([name, row]) => ({ Game: name, ...row })),
    { Game: 'Median', ...Object.fromEntries(middle) },
  ]);
  for (const { name } of BUILDS) {
    const [cpu, wall] = ['ms', 'wall ms'].map((unit) =>
      Math.round(rows.reduce((sum, row) => sum + row[`${name} ${unit}`], 0)),
    );
    console.log(`${name} took ${cpu} ms of CPU time in all, and ${wall} ms by the wall clock.\n`);
  }
}
