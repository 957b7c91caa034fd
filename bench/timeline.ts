import { msToTicks } from '../src/core/machine.ts';
import { Player } from '../src/core/player.ts';
import type { Bot } from '../src/core/program.ts';
import { Random } from '../src/core/random.ts';
import { type Choices, valuesOf } from '../src/core/settings.ts';
import { Timeline } from '../src/core/timeline.ts';
import { openSource } from '../src/load/open.ts';
import { recordReplay } from '../src/load/replay.ts';
import { encodeReplay } from '../src/load/replay-file.ts';
import type { Source } from '../src/load/source.ts';
import { median, memoryInUse, printTable } from './measure.ts';
import SCROLLER from './scroller.asm?raw';

const HOUR_MS = 60 * 60_000;
const SEEKS = 60;

interface Subject {
  readonly name: string;
  readonly source: Source;
  readonly choices?: Choices;
  /** Keys to press at uneven times, as a person does, in place of the program's bot. */
  readonly keys?: readonly string[];
}

const SUBJECTS: readonly Subject[] = [
  { name: 'Snake, bot', source: { builtIn: 'snake' } },
  {
    name: 'Snake, 3 uneven taps a second',
    source: { builtIn: 'snake' },
    keys: ['up', 'down', 'left', 'right', 'a'],
  },
  { name: 'SNESK, bot', source: { builtIn: 'snesk' } },
  { name: '8051 Snake, bot', source: { builtIn: 'snake-8051' } },
  {
    name: 'MIPS, 512x256 Bitmap Display',
    source: { files: new Map([['a.asm', new TextEncoder().encode(SCROLLER)]]), entry: 'a.asm' },
    keys: ['w', 's'],
  },
];

function playUnevenly(player: Player, keys: readonly string[], end: number): void {
  const { machine } = player;
  const random = new Random(1);
  const wait = (ms: number): void =>
    player.run(Math.min(end, machine.now + msToTicks(machine, ms)));
  while (machine.now < end && machine.status === 'running') {
    const key = keys[random.below(keys.length)];
    player.press(key);
    wait(40 + random.below(100));
    player.release(key);
    wait(20 + random.below(450));
  }
}

async function measure({
  name,
  source,
  choices,
  keys,
}: Subject): Promise<Record<string, string | number>> {
  const opened = await openSource(source, choices);
  const { program } = opened;
  const settings = valuesOf(program.settings(opened.choices));
  const machine = program.start(settings, 1);
  const before = memoryInUse();
  const timeline = new Timeline(machine);
  const end = msToTicks(machine, HOUR_MS);
  if (keys) playUnevenly(new Player(machine, { timeline }), keys, end);
  else new Player(machine, { timeline, bot: program.bot?.(settings) as Bot }).run(end);
  if (machine.now < end) throw new Error(`${name} stopped before its hour was up.`);
  const bytes = memoryInUse() - before;

  const run = { title: name, source: opened.source(settings), settings, seed: 1, rewound: false };
  const replay = encodeReplay(recordReplay(timeline, run));
  const random = new Random(2);
  const seeks = Array.from({ length: SEEKS }, () => {
    const start = performance.now();
    timeline.seek(msToTicks(machine, random.below(HOUR_MS)));
    machine.screen();
    return performance.now() - start;
  });
  return {
    'An hour of': name,
    'Median seek, ms': median(seeks),
    'Slowest seek, ms': Math.max(...seeks),
    'History, MB': bytes / 1e6,
    'Replay, kB': replay.length / 1000,
  };
}

export default async function timeline(): Promise<void> {
  const rows = [];
  for (const subject of SUBJECTS) rows.push(await measure(subject));
  printTable(rows);
}
