import { fork } from 'node:child_process';
import { once } from 'node:events';
import { msToTicks } from '../src/core/machine.ts';
import { Random } from '../src/core/random.ts';
import type { Move } from '../src/debug/api.ts';
import { Debugger } from '../src/hosts/playback/debugger.ts';
import { Session } from '../src/hosts/playback/session.ts';
import { openSource } from '../src/load/open.ts';
import type { Source } from '../src/load/source.ts';
import BOUNCER from './bouncer.asm?raw';
import { median, printTable } from './measure.ts';
import SCROLLER from './scroller.asm?raw';

const PLAY_MS = 10 * 60_000;
const RECENT_MS = 3000;
const TRIALS = 20;
const SEEDS = 30;
const [BACK, RECENT, OLD] = ['Step back', 'Dot from the last 3 s', 'Dot from the first second'];

type Row = Record<string, string | number>;

const sourceOf = (text: string): Source => ({
  files: new Map([['a.asm', new TextEncoder().encode(text)]]),
  entry: 'a.asm',
});

const SUBJECTS: Readonly<Record<string, Source>> = {
  'MIPS Centipede': { builtIn: 'centipede-mips' },
  'MIPS 512x256, sprites': sourceOf(BOUNCER),
  'MIPS 512x256, all repainted': sourceOf(SCROLLER),
  '8051 Snake': { builtIn: 'snake-8051' },
  Snake: { builtIn: 'snake' },
  SNESK: { builtIn: 'snesk' },
  Centipede: { builtIn: 'centipede' },
};

/** A user waits by the wall clock. CPU time also counts what V8 compiles on other threads. */
async function time(work: () => Promise<unknown>): Promise<{ ms: number; cpuMs: number }> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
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

/** Runs in a process of its own, so that the debugger's code is as cold as a user finds it. */
async function measure(name: string): Promise<Row> {
  const { session, steady } = await playedSession(SUBJECTS[name]);
  const { machine, timeline } = session;
  const { width = 0 } = machine.screen() ?? {};
  const random = new Random(1);
  const api = new Debugger();
  const pixel = (dot: number): Move => ({
    to: 'pixel',
    x: dot % width,
    y: Math.floor(dot / width),
  });
  const anyOf = <Each>(list: readonly Each[]): Each => list[random.below(list.length)];
  const hasCpu = machine.instructions !== null;

  /** A dot that differs from a few seconds ago, on a machine that leaves no keyframes behind. */
  const earlier = timeline.fork(session.startAnother());
  const recentDot = (): number | undefined => {
    earlier.seek(machine.now - msToTicks(machine, RECENT_MS));
    const [before, now] = [earlier.machine, machine].map((each) => each.screen()?.pixels ?? []);
    const changed = Array.from(now.keys()).filter((dot) => now[dot] !== before[dot]);
    return changed.length > 0 ? anyOf(changed) : undefined;
  };

  const times = new Map<string, { ms: number; cpuMs: number }[]>();
  /** With the view that the page then asks for. Each but the first follows a seek. */
  const trial = async (column: string, move: Move, mustBeOld = false): Promise<void> => {
    const from = machine.now;
    const taken = await time(() => api.go(move).then(() => api.view()));
    const isOld = machine.now === from || machine.now <= machine.ticksPerSecond;
    if (isOld || !mustBeOld) times.set(column, [...(times.get(column) ?? []), taken]);
    await api.go({ to: 'tick', tick: timeline.end - msToTicks(machine, random.below(60_000)) });
  };

  const opening = await time(() => api.attach(session).then(() => api.view()));
  for (let i = 0; i < TRIALS; i++) {
    await trial(OLD, pixel(anyOf(anyOf(steady))), true);
    await trial(BACK, { to: hasCpu ? 'over' : 'frame', back: true });
    const dot = recentDot();
    if (dot !== undefined) await trial(RECENT, pixel(dot));
  }
  const spread = (all: number[]): string =>
    [median(all), Math.max(...all)].map(Math.round).join(' / ');
  const figures = [BACK, RECENT, OLD].map((column) => {
    const all = times.get(column);
    if (!all) return [column, 'has none'];
    return [
      column,
      `${spread(all.map(({ ms }) => ms))} (${spread(all.map(({ cpuMs }) => cpuMs))})`,
    ];
  });
  return { Program: name, Opening: Math.round(opening.ms), ...Object.fromEntries(figures) };
}

export default async function benchmark(): Promise<void> {
  const subject = process.env.DEBUG_SUBJECT;
  if (subject) return void process.send?.(await measure(subject));
  const rows: Row[] = [];
  for (const name of Object.keys(SUBJECTS)) {
    const env = { ...process.env, DEBUG_SUBJECT: name };
    const child = fork(process.argv[1], ['debug'], { env, stdio: ['ignore', 'ignore', 2, 'ipc'] });
    child.on('message', (row: Row) => rows.push(row));
    const [status] = await once(child, 'close');
    if (status !== 0) throw new Error(`${name} could not be measured.`);
  }
  console.log(
    `Milliseconds, median / worst of ${TRIALS}, after ten minutes of play. CPU time is in brackets.\n`,
  );
  printTable(rows);
}
