import { Random } from '../../core/random.ts';
import type { Board } from '../../kit/boards/board.ts';
import { HATCH, type Hatch } from './heap.ts';
import { Watchdog } from './watchdog.ts';

/** The calendar time at which every game starts: the first moment of 2000. */
const EPOCH_MS = 946_684_800_000;

const USE_TIMER = 'Use board.timer.sleep, or count the passes of the loop.';
const MISSING: Readonly<Record<string, string>> = {
  setTimeout: USE_TIMER,
  setInterval: USE_TIMER,
  requestAnimationFrame: USE_TIMER,
  queueMicrotask: USE_TIMER,
  Promise: USE_TIMER,
  crypto: 'Use board.random or Math.random.',
  fetch: 'Import the data from a .json or .txt file.',
};
const HOST_GLOBALS = ['window', 'self', 'document', 'navigator', 'localStorage', 'process'];

/**
 * What one run of a user's cartridge finds around it. Chance and time come from its seed and its
 * board, so that it replays exactly however it was written. Its fields lead to all of its state.
 */
export class World {
  /** The hatches of the module's own variables. */
  readonly module = {};
  readonly globals: Record<string, unknown> = {};
  private readonly random: Random;
  private board: Board | null = null;
  private earlyOutput = '';
  readonly #watchdog = new Watchdog(() => this.board?.pass.now ?? 0);

  constructor(seed: number) {
    // A stream of its own, so that it does not mirror the board's.
    this.random = new Random(new Random(~seed).bits(32));
  }

  connect(board: Board): void {
    this.board = board;
    board.print(this.earlyOutput);
  }

  /** The host is about to call the game, whose loops get a fresh allowance. */
  enter(): void {
    this.#watchdog.reset();
  }

  /** The names that hide the host's globals, and those that the bundler's additions call. */
  scope(): Record<string, unknown> {
    const ms = (): number => (this.board?.timer.now ?? 0) / 1000;
    const random = (): number => (this.random.bits(26) * 2 ** 27 + this.random.bits(27)) / 2 ** 53;
    const log = (...values: unknown[]): void => this.#print(`${values.map(show).join(' ')}\n`);
    const hidden = {
      ...Object.fromEntries(HOST_GLOBALS.map((name) => [name, undefined])),
      ...Object.fromEntries(Object.keys(MISSING).map((name) => [name, missing(name)])),
      Math: Object.create(Math, { random: { value: random } }),
      Date: calendar(() => EPOCH_MS + Math.floor(ms())),
      performance: { now: ms },
      console: Object.create(console, methods(['log', 'info', 'debug', 'warn', 'error'], log)),
    };
    Object.setPrototypeOf(
      this.globals,
      Object.create(globalThis, Object.getOwnPropertyDescriptors(hidden)),
    );
    return {
      ...hidden,
      globalThis: this.globals,
      __dotcadeModule: this.module,
      __dotcadeHatch: fitHatch,
      __dotcadeHatches: fitHatches,
      __dotcadeTurns: (): number => this.#watchdog.turns,
      __dotcadeTurn: (since: number): void => this.#watchdog.turn(since),
    };
  }

  #print(text: string): void {
    if (this.board) this.board.print(text);
    else if (this.earlyOutput.length < 100_000) this.earlyOutput += text;
  }
}

function fitHatch<T extends object>(owner: T, hatch: Hatch): T {
  (owner as Record<symbol, Hatch>)[HATCH] = hatch;
  return owner;
}

/** Fits the methods of an object, which may be taken off it, or the object for its getters. */
function fitHatches<T extends object>(object: T, keys: PropertyKey[], hatch: Hatch): T {
  for (const key of keys) {
    const { value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    const owner = typeof value === 'function' ? value : object;
    if (!Object.hasOwn(owner, HATCH)) Object.defineProperty(owner, HATCH, { value: hatch });
  }
  return object;
}

function missing(name: string): unknown {
  const refuse = (): never => {
    throw new Error(`A cartridge has no ${name}, since it must replay exactly.\n${MISSING[name]}`);
  };
  return new Proxy(class {}, { apply: refuse, construct: refuse, get: refuse });
}

function calendar(now: () => number): unknown {
  return new Proxy(Date, {
    apply: (Real) => new Real(now()).toString(),
    construct: (Real, args, made) =>
      Reflect.construct(Real, args.length > 0 ? args : [now()], made),
    get: (Real, key) => (key === 'now' ? now : Reflect.get(Real, key)),
  });
}

function methods(names: readonly string[], value: unknown): PropertyDescriptorMap {
  return Object.fromEntries(names.map((name) => [name, { value }]));
}

function show(value: unknown): string {
  if (typeof value !== 'object' || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, (_, part) =>
      part instanceof Map || part instanceof Set || ArrayBuffer.isView(part)
        ? Array.from(part as Iterable<unknown>)
        : part,
    );
  } catch {
    return '[an object that holds itself]';
  }
}
