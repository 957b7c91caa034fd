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
const SEEDS = 30;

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

/** Plays ten minutes, and gives sets of dots that had the same colour at every look. */
function play(session: Session): number[][] {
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
  return [lit, steady].filter((dots) => dots.length > 0);
}

/** The first seed with which the bot lasts. */
async function playedSession(source: Source): Promise<{ session: Session; steady: number[][] }> {
  const opened = await openSource(source);
  for (let seed = 1; seed <= SEEDS; seed++) {
    const session = new Session(opened, { name: '', choices: {}, seed, bestScores: {}, bot: true });
    const steady = play(session);
    if (session.machine.status === 'running') return { session, steady };
  }
  throw new Error(`The bot lasted ten minutes with none of ${SEEDS} seeds.`);
}

async function measure(name: string, source: Source): Promise<Record<string, string | number>> {
  const { session, steady } = await playedSession(source);
  const { machine, timeline } = session;
  const { width = 0, height = 0 } = machine.screen() ?? {};
  const random = new Random(1);
  const api = new Debugger();
  const pixel = (dot: number): Move => ({
    to: 'pixel',
    x: dot % width,
    y: Math.floor(dot / width),
  });
  const anyOf = <Each>(list: readonly Each[]): Each => list[random.below(list.length)];
  const oldDot = (): Move => pixel(anyOf(anyOf(steady)));
  let lastOld = oldDot();

  /** Each from a fresh seek into the last minute, and with the view that the page then asks for. */
  const trials = async (count: number, move: () => Move, mustBeOld = false): Promise<string> => {
    const times: number[] = [];
    for (let trial = 0; trial < 10 * count && times.length < count; trial++) {
      await api.go({ to: 'tick', tick: timeline.end - msToTicks(machine, random.below(60_000)) });
      const from = machine.now;
      const made = move();
      const ms = await cpuMs(() => api.go(made).then(() => api.view()));
      const isOld = machine.now === from || machine.now < machine.ticksPerSecond;
      if (isOld || !mustBeOld) times.push(ms);
      if (isOld && mustBeOld) lastOld = made;
    }
    if (times.length === 0) return 'has none';
    return [...new Set([median(times), Math.max(...times)])].map(Math.round).join(' / ');
  };

  const indexMs = await cpuMs(() => api.attach(session).then(() => api.index()));
  const row = {
    Program: name,
    'Index, % of a core in play': (100 * indexMs) / PLAY_MS,
    'Step back': await trials(TRIALS, () => ({ to: 'over', back: true })),
    'Any dot': await trials(TRIALS, () => pixel(random.below(width * height))),
    'Dot unchanged since the first second': await trials(TRIALS, oldDot, true),
  };
  // Attaching again starts the index from nothing.
  await api.attach(session);
  const early = await trials(1, () => lastOld);
  await api.attach();
  return { ...row, 'The same, as the debugger opens': early };
}

export default async function benchmark(): Promise<void> {
  const rows = [];
  for (const [name, source] of Object.entries(SUBJECTS)) rows.push(await measure(name, source));
  console.log(`CPU milliseconds, median / worst of ${TRIALS}, after ten minutes of play.\n`);
  printTable(rows);
}
