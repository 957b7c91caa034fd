import { getHeapSpaceStatistics } from 'node:v8';
import type { Input } from '../src/core/input.ts';
import { hasStopped, type Machine, msToTicks, ticksToMs } from '../src/core/machine.ts';
import { Player } from '../src/core/player.ts';
import { type Program, startProgram } from '../src/core/program.ts';
import { type Choices, valuesOf } from '../src/core/settings.ts';
import { load } from '../src/load/index.ts';
import { cpuMs, median, printTable } from './measure.ts';

const GAMES: [string, Choices][] = [
  ['snake', {}],
  ['snake', { level: 9, grid: 8 }],
  ['centipede', {}],
  ['centipede', { mode: 'arcade' }],
  ['snesk', {}],
  ['snesk', { difficulty: 'hard' }],
  ['blocks', {}],
  ['blocks', { level: 10 }],
];
const PLAY_MS = 10 * 60_000;

interface Take {
  readonly ticks: number[];
  readonly inputs: Input[];
  readonly end: number;
}

/** The bot's presses are recorded first, so that its own work is not counted as the game's. */
function record(program: Program, choices: Choices): Take {
  const machine = startProgram(program, choices);
  const ticks: number[] = [];
  const inputs: Input[] = [];
  const input = machine.input.bind(machine);
  machine.input = (each) => {
    ticks.push(machine.now);
    inputs.push(each);
    input(each);
  };
  const bot = program.bot?.(valuesOf(program.settings(choices)));
  new Player(machine, { bot }).run(msToTicks(machine, PLAY_MS));
  // The last moment of a game that ends prints its score, which is not a step.
  return { ticks, inputs, end: machine.now - (hasStopped(machine) ? 1 : 0) };
}

function replay(machine: Machine, { ticks, inputs, end }: Take): void {
  for (let i = 0; i < ticks.length && ticks[i] < end; i++) {
    machine.run(ticks[i]);
    machine.input(inputs[i]);
  }
  machine.run(end);
}

/** New objects land in V8's young space, which is large enough here not to be collected. */
function bytesAllocated(work: () => void): number {
  const used = (): number =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_used_size ??
    0;
  globalThis.gc?.();
  const before = used();
  work();
  return used() - before;
}

export default async function games(): Promise<void> {
  const rows = [];
  for (const [builtIn, choices] of GAMES) {
    const program = await load({ builtIn });
    const take = record(program, choices);
    const fresh = (): Machine[] => Array.from({ length: 9 }, () => startProgram(program, choices));
    const ms = median(fresh().map((machine) => cpuMs(() => replay(machine, take))));
    const bytes = median(fresh().map((machine) => bytesAllocated(() => replay(machine, take))));
    const playedMs = ticksToMs(startProgram(program), take.end);
    rows.push({
      Game: [builtIn, ...Object.entries(choices).map((each) => each.join('='))].join(' '),
      'Seconds played': playedMs / 1000,
      'Times real time': playedMs / ms,
      'Bytes allocated in all': Math.max(0, bytes - bytesAllocated(() => {})),
    });
  }
  printTable(rows);
}
