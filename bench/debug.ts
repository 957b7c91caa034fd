import { msToTicks } from '../src/core/machine.ts';
import { Random } from '../src/core/random.ts';
import type { Move } from '../src/debug/api.ts';
import { Debugger } from '../src/hosts/debugger.ts';
import { Session } from '../src/hosts/session.ts';
import { openSource } from '../src/load/open.ts';
import type { Source } from '../src/load/source.ts';
import BOUNCER from './bouncer.asm?raw';
import { median, printTable } from './measure.ts';
import SCROLLER from './scroller.asm?raw';

const PLAY_MS = 10 * 60_000;
const TRIALS = 20;

const sourceOf = (text: string): Source => ({
  files: new Map([['a.asm', new TextEncoder().encode(text)]]),
  entry: 'a.asm',
});

const SUBJECTS: Readonly<Record<string, Source>> = {
  'MIPS Centipede': { builtIn: 'centipede-mips' },
  'MIPS 512x256, sprites': sourceOf(BOUNCER),
  'MIPS 512x256, all repainted': sourceOf(SCROLLER),
  '8051 Snake': { builtIn: 'snake-8051' },
};

/** CPU time, which unlike wall time holds up on a busy computer. */
async function cpuMs(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Plays ten minutes, and gives the dots that had the same colour at every look after the first. */
function play(session: Session): number[] {
  const { machine } = session;
  const end = msToTicks(machine, PLAY_MS);
  const look = (): ArrayLike<number> => machine.screen()?.pixels ?? [];
  while (machine.now < machine.ticksPerSecond - msToTicks(machine, 20)) session.advance(20);
  const early = Array.from(look());
  let steady = [...early.keys()];
  for (let turn = 0; machine.now < end && machine.status === 'running'; turn++) {
    session.advance(20);
    const pixels = turn % 50 === 0 && look();
    if (pixels) steady = steady.filter((dot) => pixels[dot] === early[dot]);
  }
  // A lit one was drawn in the first second. Any other has to be followed right back to the start.
  const lit = steady.filter((dot) => early[dot] !== 0);
  return lit.length > 0 ? lit : steady;
}

async function measure(name: string, source: Source): Promise<Record<string, string | number>> {
  const launch = { name, choices: {}, seed: 1, bestScores: {}, bot: true };
  const session = new Session(await openSource(source), launch);
  const { machine, timeline } = session;
  const steady = play(session);
  const { width = 0, height = 0 } = machine.screen() ?? {};
  const random = new Random(1);
  const api = new Debugger();
  const indexMs = await cpuMs(() => api.attach(session).then(() => api.index()));

  /** Each from a fresh seek into the last half, and with the view that the page then asks for. */
  const trials = async (move: () => Move): Promise<string> => {
    const times: number[] = [];
    for (let trial = 0; trial < TRIALS; trial++) {
      const tick = timeline.end - Math.floor((random.below(1000) * timeline.end) / 2000);
      await api.go({ to: 'tick', tick });
      times.push(await cpuMs(() => api.go(move()).then(() => api.view())));
    }
    return `${Math.round(median(times))} / ${Math.round(Math.max(...times))}`;
  };
  const pixel = (dot: number): Move => ({
    to: 'pixel',
    x: dot % width,
    y: Math.floor(dot / width),
  });
  return {
    Program: name,
    'Played, s': machine.now / machine.ticksPerSecond,
    'Step back': await trials(() => ({ to: 'over', back: true })),
    'Any dot': await trials(() => pixel(random.below(width * height))),
    'Dot unchanged since the first second':
      steady.length > 0 ? await trials(() => pixel(steady[random.below(steady.length)])) : 'none',
    'Index, % of play': (100 * indexMs) / PLAY_MS,
  };
}

export default async function benchmark(): Promise<void> {
  const rows = [];
  for (const [name, source] of Object.entries(SUBJECTS)) rows.push(await measure(name, source));
  console.log(`CPU milliseconds, median / worst of ${TRIALS}, after ten minutes of play.\n`);
  printTable(rows);
}
