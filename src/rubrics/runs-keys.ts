/**
 * Finds an input that a program answers. Machines are deterministic, so whatever a run with a key
 * shows, and the same run without it never does, is the key's doing.
 */
import type { Driver } from '../check/driver.ts';
import { startTimed } from '../check/preview.ts';
import type { Submission } from '../check/submission.ts';
import { hashNumbers } from '../core/hash.ts';
import type { Control } from '../core/input.ts';
import { hasStopped } from '../core/machine.ts';

export interface KeyTrial {
  /** The first input that made a difference, in words, and the run some time after it. */
  readonly answer?: { readonly input: string; readonly run: Driver };
  readonly tried: readonly string[];
}

interface Probe {
  readonly input: string;
  send(run: Driver): unknown;
}

/** The first is for a game that is soon over, and the others for one that starts slowly. */
const MOMENTS_MS = [300, 2000, 5000];
const WATCH_MS = 800;
const FRAME_MS = 100;
/** Longer than a game's usual pause between two looks at a button. */
const HOLD_MS = 150;
const AFTER_ANSWER_MS = 2000;
const MOST_KEYS = 16;
const USUAL_KEYS = ['space', 'enter', '1', 'a', 'd', 's', 'w'];

export function tryKeys(submission: Submission): KeyTrial {
  const run = startTimed(submission);
  const tried = new Set<string>();
  for (const ms of MOMENTS_MS) {
    run.wait(Math.max(0, ms - run.timeMs));
    if (hasStopped(run)) break;
    const moment = run.save();
    // A key may delay the program a little, so the run without it is watched for longer.
    const usual = new Set([viewOf(run), ...views(run, 2 * WATCH_MS)]);
    for (const { input, send } of probesFor(run.restore(moment))) {
      tried.add(input);
      send(run.restore(moment));
      if (views(run, WATCH_MS).every((view) => usual.has(view))) continue;
      return { answer: { input, run: run.wait(AFTER_ANSWER_MS) }, tried: [...tried] };
    }
    run.restore(moment);
  }
  return { tried: [...tried] };
}

function probesFor({ machine, status }: Driver): Probe[] {
  const typing: Probe = { input: 'a typed 1', send: (run) => run.type('1\n') };
  if (status === 'waiting') return [typing];
  const presses = likelyKeys(machine.controls).map(
    ({ name }): Probe => ({ input: `the key ${name}`, send: (run) => run.press(name, HOLD_MS) }),
  );
  return machine.serialConsole ? [...presses, typing] : presses;
}

/** The keys that the program was seen to use, with any that ends it last, and then the usual ones. */
function likelyKeys(controls: readonly Control[]): Control[] {
  const used = controls.filter(({ label, button, key }) => label || button || !key);
  const usual = controls.filter(({ name }) => USUAL_KEYS.includes(name));
  const quits = used.filter(({ label }) => label === 'Quit');
  const others = [...new Set([...used, ...usual])].filter((key) => !quits.includes(key));
  return [...others.slice(0, MOST_KEYS), ...quits];
}

/** Each finished frame for `ms`, and what is left at the end. */
function views(run: Driver, ms: number): string[] {
  const until = run.timeMs + ms;
  const seen: string[] = [];
  while (run.timeMs < until && run.status === 'running' && run.machine.screen()) {
    if (!run.nextPicture(Math.max(FRAME_MS, until - run.timeMs))) break;
    seen.push(viewOf(run));
  }
  run.wait(Math.max(0, until - run.timeMs));
  return [...seen, viewOf(run)];
}

/** The output is part of a view only without a display, since its length may follow the clock. */
function viewOf(run: Driver): string {
  const picture = run.machine.screen() && run.settledPicture(FRAME_MS);
  const isOver = run.status === 'ended' || run.status === 'fault';
  return JSON.stringify([picture ? hashNumbers(picture.pixels) : run.output, isOver]);
}
