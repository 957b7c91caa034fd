import type { Diagnostic } from '../../core/diagnostic.ts';
import { Random } from '../../core/random.ts';
import type { Board } from '../../machines/cartridge/board/board.ts';
import { type Hatch, HOST_OBJECTS, PROXIES } from './heap.ts';
import { gameDate } from './portable/date.ts';
import { PORTABLE_MATH } from './portable/math.ts';
import { portableIntl, portableReceiver } from './portable/methods.ts';
import { HATCH } from './properties.ts';
import { Watchdog } from './watchdog.ts';

const USE_TIMER = 'Use board.timer.sleep, or count the passes of the loop.';
const MISSING: Readonly<Record<string, string>> = {
  setTimeout: USE_TIMER,
  setInterval: USE_TIMER,
  requestAnimationFrame: USE_TIMER,
  setImmediate: USE_TIMER,
  queueMicrotask: USE_TIMER,
  Promise: USE_TIMER,
  FinalizationRegistry: 'Keep a list of what is in use.',
  crypto: 'Use board.random or Math.random.',
  fetch: 'Import the data from a .json or .txt file.',
};
const HOST_GLOBALS = ['window', 'self', 'document', 'navigator', 'localStorage', 'process'];

/** State behind a Proxy can be saved only by going round its traps. */
const TRACKED_PROXY = new Proxy(Proxy, {
  construct(Real, [target, handler]): object {
    const proxy = new Real(target, handler);
    PROXIES.set(proxy, [target, handler]);
    return proxy;
  },
});

/** A real WeakRef empties whenever the engine happens to collect garbage. */
class StrongRef {
  private readonly target: object;

  constructor(target: object) {
    this.target = target;
  }

  deref(): object {
    return this.target;
  }
}

/**
 * What one run of a user's cartridge finds around it. Chance and time come from its seed and its
 * board, so that it replays exactly however it was written. Its fields lead to all of its state.
 */
export class World {
  /** The hatches of the module's own variables. */
  readonly module = {};
  readonly globals: Record<string, unknown> = {};
  /** A game may keep state on these too. */
  private readonly ownGlobals: object[] = [];
  private readonly random: Random;
  private board: Board | null = null;
  private earlyOutput = '';
  readonly #portable: boolean;
  readonly #watchdog: Watchdog;

  constructor(seed: number, explain: (error: Error) => Diagnostic, portable = true) {
    this.#watchdog = new Watchdog(() => this.board?.pass.now ?? 0, explain);
    this.#portable = portable;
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
    const math = this.#portable ? PORTABLE_MATH : { pow: Math.pow };
    // The bundler turns `**` into Math.pow, for big integers too.
    const pow = (x: number, y: number): number => (typeof x === 'bigint' ? x ** y : math.pow(x, y));
    const logs = ['log', 'info', 'debug', 'warn', 'error'].map((name) => [name, log]);
    const own = {
      Math: inherit(Math, { ...math, pow, random }),
      performance: { now: ms },
      console: inherit(console, Object.fromEntries(logs)),
    };
    this.ownGlobals.push(...Object.values(own));
    const hidden = {
      ...Object.fromEntries(HOST_GLOBALS.map((name) => [name, undefined])),
      ...Object.fromEntries(Object.keys(MISSING).map((name) => [name, missing(name)])),
      ...own,
      Date: gameDate(ms, this.#portable),
      Intl: this.#portable ? portableIntl() : Intl,
      Proxy: TRACKED_PROXY,
      WeakRef: StrongRef,
    };
    const inherited = Object.create(globalThis, Object.getOwnPropertyDescriptors(hidden));
    HOST_OBJECTS.add(inherited).add(hidden.Date);
    Object.setPrototypeOf(this.globals, inherited);
    return {
      ...hidden,
      globalThis: this.globals,
      __dotcadeModule: this.module,
      __dotcadeHatch: fitHatch,
      __dotcadeHatches: fitHatches,
      __dotcadeLoop: (): number => this.#watchdog.beginLoop(),
      __dotcadeIterate: (began: number): void => this.#watchdog.iterate(began),
      __dotcadeCount: this.#watchdog.count,
      __dotcadeReceiver: this.#portable ? portableReceiver : (target: unknown) => target,
      __dotcadeShared: (place: string): void => this.#refuseShared(place),
    };
  }

  /** Built-in objects are shared by every run, so a change to one cannot be rewound or replayed. */
  #refuseShared(place: string): void {
    if (!this.board || !this.#portable) return;
    throw new Error(
      `${place} cannot be rewound, since it is part of a built-in object.\nKeep it in a variable.`,
    );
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

/** The overrides are in an object between, so that saving the game's state passes them by. */
function inherit(original: object, overrides: object): object {
  const between = Object.create(original, Object.getOwnPropertyDescriptors(overrides));
  HOST_OBJECTS.add(between);
  return Object.create(between);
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
