import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { folderOf } from '../src/core/files.ts';
import { msToTicks } from '../src/core/machine.ts';
import { Player } from '../src/core/player.ts';
import { startProgram } from '../src/core/program.ts';
import { SnakeBot } from '../src/games/snake/bot.ts';
import type { ChipBus } from '../src/machines/mcs51/cpu/bus.ts';
import { Chip } from '../src/machines/mcs51/cpu/chip.ts';
import { readHex } from '../src/machines/mcs51/hex.ts';
import { loadFirmware } from '../src/machines/mcs51/program.ts';
import { withMatrixFirmware } from './mcs51/matrix.ts';
import { cpuMs, median, printTable } from './measure.ts';

const RUNS = 7;
/** Where the sieve leaves its result, and what that must be. */
const RESULT = { address: 0x70, value: 0x21d4 };
const SNAKE_MS = 60_000;

const NOTHING_ATTACHED: ChipBus = {
  writePort: () => {},
  readPort: () => 0xff,
  readExternal: () => -1,
  writeExternal: () => false,
  transmit: () => {},
  report: () => {},
};

/** Runs s51 on these commands, and takes its CPU time from the shell. */
function s51(cwd: string, commands: string[]): { ms: number; output: string } {
  // On its standard input, a command that is waiting would interrupt the run.
  writeFileSync(
    join(cwd, 'script'),
    ['file "sieve.ihx"', ...commands, 'state', 'quit\n'].join('\n'),
  );
  const command = 's51 -t C52 -b -q -C script </dev/null; times';
  const { stdout } = spawnSync('bash', ['-c', command], { cwd, encoding: 'latin1' });
  const times = [...stdout.matchAll(/(\d+)m(\d+[.,]\d+)s/g)].slice(-2);
  const seconds = times.map(([, m, s]) => Number(m) * 60 + Number(s.replace(',', '.')));
  return { ms: (seconds[0] + seconds[1]) * 1000, output: stdout };
}

function sieve(folder: string): void {
  execFileSync('sdcc', ['-mmcs51', resolve('bench/mcs51/sieve.c')], { cwd: folder });
  const done = /(\w+) +_done\b/.exec(readFileSync(join(folder, 'sieve.map'), 'latin1'))?.[1];
  const toTheEnd = [`break 0x${done}`, 'run'];
  const cycles =
    Number(/since last reset=.*\((\d+) clks/.exec(s51(folder, toTheEnd).output)?.[1]) / 12;

  const rom = readHex('sieve.ihx', readFileSync(join(folder, 'sieve.ihx')));
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const chip = new Chip(rom, NOTHING_ATTACHED);
    ours.push(cpuMs(() => chip.run(cycles)));
    const result = chip.ram[RESULT.address] | (chip.ram[RESULT.address + 1] << 8);
    if (result !== RESULT.value || chip.pc !== Number(`0x${done}`)) {
      throw new Error('Dotcade did not end the sieve on the same cycle with the right result.');
    }
    theirs.push(s51(folder, toTheEnd).ms - s51(folder, []).ms);
  }
  const times: [string, number][] = [
    ['s51, less its start-up', median(theirs)],
    ['Dotcade', median(ours)],
    ['Dotcade, first run, while V8 compiles it', ours[0]],
  ];
  printTable(
    times.map(([name, ms]) => ({
      [`Sieve, ${cycles.toLocaleString('en')} cycles`]: name,
      'CPU ms': ms,
      'Million cycles a second': cycles / ms / 1000,
      'Times s51': median(theirs) / ms,
    })),
  );
}

async function snake(): Promise<void> {
  const files = new Map([['snake.hex', readFileSync('examples/snake-8051/snake.hex')]]);
  const program = await loadFirmware(folderOf(files));
  const times = Array.from({ length: RUNS }, () => {
    const machine = startProgram(program);
    const player = new Player(machine, { bot: new SnakeBot(16) });
    return cpuMs(() => player.run(msToTicks(machine, SNAKE_MS)));
  });
  printTable([
    { Firmware: 'Snake, with its LCD and bot', 'Times real time': SNAKE_MS / median(times) },
  ]);
}

async function matrix(path: string): Promise<void> {
  const program = await loadFirmware(folderOf(new Map([['matrix.ihx', readFileSync(path)]])));
  const times = Array.from({ length: RUNS }, () => {
    const machine = startProgram(program);
    const ms = cpuMs(() => machine.run(msToTicks(machine, SNAKE_MS)));
    if (!machine.screen()?.pixels.includes(1)) throw new Error('The matrix shows nothing.');
    return ms;
  });
  printTable([
    { Firmware: 'Snake, on a scanned matrix', 'Times real time': SNAKE_MS / median(times) },
  ]);
}

export default async function mcs51(): Promise<void> {
  const absent = ['sdcc', 's51'].filter((program) => spawnSync(program, ['-v']).error);
  if (absent.length > 0) console.log(`The sieve needs ${absent.join(' and ')} on the PATH.\n`);
  else {
    const folder = mkdtempSync(join(tmpdir(), 'dotcade-'));
    try {
      sieve(folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
  await snake();
  await withMatrixFirmware(matrix);
}
