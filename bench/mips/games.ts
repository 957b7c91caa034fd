/** Games, played as the page plays them: a frame at a time, with rewind on. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { LoadError } from '../../src/core/diagnostic.ts';
import { folderOf } from '../../src/core/files.ts';
import { hasStopped, msToTicks } from '../../src/core/machine.ts';
import { Player } from '../../src/core/player.ts';
import { Random } from '../../src/core/random.ts';
import { valuesOf } from '../../src/core/settings.ts';
import { type InputLog, Timeline } from '../../src/core/timeline.ts';
import type { Mode } from '../../src/engine/index.ts';
import { CentipedeBot } from '../../src/games/centipede/bot.ts';
import { MODES } from '../../src/games/centipede/tuning.ts';
import { readTarget } from '../../src/hosts/cli/target.ts';
import type { MipsMachine } from '../../src/machines/mips/machine.ts';
import { loadMips, type MipsProgram } from '../../src/machines/mips/program.ts';
import { cpuMs, median, printTable } from '../measure.ts';

const FRAME_MS = 16;
const TAP_FRAMES = 15;
const GAME_SECONDS = 60;
const CENTIPEDE_SECONDS = 600;
const ENGINES = ['interpreter', 'adaptive'] as const;
/** Of this many ratios, the true median lies between the fifth from each end 19 times in 20. */
const ROUNDS = 17;
const OUTSIDE = 4;
/** One round is enough to show a lead this far beyond noise. */
const CLEAR_LEAD = 2;

/** The input of each life of a game. A game that ends starts again, with the next seed. */
type Lives = readonly InputLog[];
type Load = () => Promise<MipsProgram>;

function start(program: MipsProgram, life: number, engine?: Mode): MipsMachine {
  return program.start(valuesOf(program.settings({})), life + 1, engine);
}

function record(program: MipsProgram, seconds: number, hands: typeof tapAtRandom): Lives {
  const lives: InputLog[] = [];
  for (let left = seconds; left > 0 && lives.length < seconds; ) {
    const timeline = new Timeline(start(program, lives.length));
    const { machine } = timeline;
    hands(timeline, Math.ceil(left * machine.ticksPerSecond), lives.length + 1);
    lives.push(timeline.inputLog);
    left -= machine.now / machine.ticksPerSecond;
  }
  return lives;
}

function tapAtRandom(timeline: Timeline, until: number, seed: number): void {
  const { machine } = timeline;
  const player = new Player(machine, { timeline });
  const random = new Random(seed);
  const used = machine.controls.filter(({ button }) => button);
  while (machine.now < until && !hasStopped(machine)) {
    const control = used[random.below(used.length || 1)]?.name;
    if (machine.status === 'waiting') player.input({ type: 'text', text: '1\n' });
    if (control) player.press(control);
    player.run(Math.min(until, machine.now + msToTicks(machine, FRAME_MS * TAP_FRAMES)));
    if (control) player.release(control);
  }
}

function playCentipede(timeline: Timeline, until: number): void {
  new Player(timeline.machine, { timeline, bot: new CentipedeBot(MODES.classic) }).run(until);
}

/** Loads afresh, so that no compiled code is left over. That and starting are not timed. */
async function replay(
  load: Load,
  lives: Lives,
  engine: Mode,
): Promise<{ ms: number; machines: MipsMachine[] }> {
  const program = await load();
  const machines = lives.map((_, life) => start(program, life, engine));
  // V8's threads finish what came before, which is not to be charged to this run.
  globalThis.gc?.();
  await setTimeout(20);
  const ms = cpuMs(() => {
    machines.forEach((machine, life) => {
      const timeline = new Timeline(machine, lives[life]);
      const frame = msToTicks(machine, FRAME_MS);
      while (timeline.inPast) timeline.run(Math.min(timeline.end, machine.now + frame));
    });
  });
  return { ms, machines };
}

type Row = Record<string, string | number>;

/** Each engine runs twice, outermost or in between as a coin falls, so neither gains by its turn. */
async function round(load: Load, lives: Lives, coin: Random): Promise<number[]> {
  const outer = coin.below(2);
  const times = [0, 0];
  for (const i of [outer, 1 - outer, 1 - outer, outer]) {
    times[i] += (await replay(load, lives, ENGINES[i])).ms / 2;
  }
  return times;
}

/** With no machine alive, a collection has V8 drop the optimised code of the emulator itself. */
const living: Timeline[] = [];

/** Checks that the engines end alike, and says how the work was done. */
async function survey(name: string, load: Load, lives: Lives): Promise<Record<string, number>> {
  const plain = (await replay(load, lives, 'interpreter')).machines;
  const { machines } = await replay(load, lives, 'adaptive');
  if (!machines.every((machine, i) => isDeepStrictEqual(machine.save(), plain[i].save()))) {
    throw new Error(`${name} ended differently.`);
  }
  living.splice(0, 2, new Timeline(plain[0]), new Timeline(machines[0]));
  const sum = (of: (machine: MipsMachine) => number): number =>
    machines.reduce((total, machine) => total + of(machine), 0);
  const instructions = sum((machine) => machine.instructions);
  const share = (count: number): number => Math.round((100 * count) / instructions);
  return {
    'Emulated s': sum((machine) => machine.now / machine.ticksPerSecond),
    'Million instructions': instructions / 1e6,
    'Compiled %': share(sum(({ effort }) => effort.compiled)),
    'Skipped %': share(sum(({ effort }) => effort.skipped)),
  };
}

async function compare(name: string, load: Load, lives: Lives): Promise<Row> {
  const work = await survey(name, load, lives);
  const coin = new Random(Date.now());
  const times: number[][] = [];
  do times.push(await round(load, lives, coin));
  while (times.length < ROUNDS && times.some(([a, b]) => a < CLEAR_LEAD * b));
  const [plain, fast] = ENGINES.map((_, i) => median(times.map((each) => each[i])));
  const ratios = times.map(([a, b]) => a / b).sort((a, b) => a - b);
  const bounds = [ratios.at(OUTSIDE), ratios.at(-1 - OUTSIDE)].map((each) => each?.toFixed(3));
  return {
    Game: name,
    ...work,
    'Interpreter ms': plain,
    'Dotcade ms': fast,
    'Times as fast': median(ratios),
    '95% interval': ratios.length < ROUNDS ? '' : bounds.join(' to '),
    'Times real time': (1000 * work['Emulated s']) / fast,
  };
}

async function ownGames(): Promise<void> {
  const games = [
    ['examples/centipede.asm', CENTIPEDE_SECONDS, playCentipede],
    ['bench/mips/rain.asm', GAME_SECONDS, tapAtRandom],
  ] as const;
  const rows: Row[] = [];
  for (const [path, seconds, hands] of games) {
    const load: Load = async () => loadMips(folderOf(new Map([[path, readFileSync(path)]])), path);
    rows.push(await compare(path, load, record(await load(), seconds, hands)));
  }
  printTable(rows);
}

/** Each file, folder or link in `folder` is a game. */
async function otherGames(folder: string): Promise<void> {
  const rows: Row[] = [];
  for (const name of readdirSync(folder).sort()) {
    const load: Load = async () => (await readTarget(join(folder, name))).program as MipsProgram;
    try {
      rows.push(await compare(name, load, record(await load(), GAME_SECONDS, tapAtRandom)));
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      console.log(`${name} is left out, since it does not load.\n`);
    }
  }
  printTable(rows);
  const middle = (column: string): string =>
    median(rows.map((row) => Number(row[column]))).toPrecision(3);
  const [speedUp, pace] = ['Times as fast', 'Times real time'].map(middle);
  console.log(`Median: ${speedUp} times the interpreter, ${pace} times real time.\n`);
}

export default async function mipsGames(): Promise<void> {
  await ownGames();
  const folder = process.env.MIPS_GAMES;
  if (folder) await otherGames(folder);
  else console.log("Other people's games are left out. Set MIPS_GAMES to a folder of them.\n");
}
