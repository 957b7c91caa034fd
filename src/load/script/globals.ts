import type { Diagnostic } from '../../core/diagnostic.ts';
import { Random } from '../../core/random.ts';
import type { Board } from '../../machines/cartridge/board/board.ts';
import { HOST_OBJECTS, PROXIES, type ScopeAccessor } from './heap.ts';
import { gameDate } from './portable/date.ts';
import { PORTABLE_MATH } from './portable/math.ts';
import { portableIntl, portableReceiver } from './portable/methods.ts';
import { SCOPE_ACCESSOR } from './properties.ts';
import { LoopWatchdog } from './watchdog.ts';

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
 * The globals that one run of a user's cartridge sees. Random numbers come from its seed and time
 * from its board, so any cartridge replays exactly. All of the module's state is reachable from here.
 */
export class CartridgeGlobals {
  /** Holds the scope accessor for the module's top-level variables. */
  readonly module = {};
  readonly globalObject: Record<string, unknown> = {};
  /** A game may keep state on these too. */
  private readonly ownGlobals: object[] = [];
  private readonly random: Random;
  private board: Board | null = null;
  private earlyOutput = '';
  readonly #portable: boolean;
  readonly #watchdog: LoopWatchdog;

  constructor(seed: number, explain: (error: Error) => Diagnostic, portable = true) {
    this.#watchdog = new LoopWatchdog(() => this.board?.pass.now ?? 0, explain);
    this.#portable = portable;
    // A separate random stream, so that it does not repeat the board's numbers.
    this.random = new Random(new Random(~seed).bits(32));
  }

  connect(board: Board): void {
    this.board = board;
    board.print(this.earlyOutput);
  }

  /** Resets the watchdog's step count. Call it before each call into the game. */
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
    Object.setPrototypeOf(this.globalObject, inherited);
    return {
      ...hidden,
      globalThis: this.globalObject,
      __dotcadeModule: this.module,
      __dotcadeAccessor: attachAccessor,
      __dotcadeMethodAccessors: attachMethodAccessors,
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

function attachAccessor<T extends object>(owner: T, accessor: ScopeAccessor): T {
  (owner as Record<symbol, ScopeAccessor>)[SCOPE_ACCESSOR] = accessor;
  return owner;
}

/** A method gets its own accessor, since it may be detached. A getter's goes on the object. */
function attachMethodAccessors<T extends object>(
  object: T,
  keys: PropertyKey[],
  accessor: ScopeAccessor,
): T {
  for (const key of keys) {
    const { value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    const owner = typeof value === 'function' ? value : object;
    if (!Object.hasOwn(owner, SCOPE_ACCESSOR))
      Object.defineProperty(owner, SCOPE_ACCESSOR, { value: accessor });
  }
  return object;
}

function missing(name: string): unknown {
  const refuse = (): never => {
    throw new Error(`A cartridge has no ${name}, since it must replay exactly.\n${MISSING[name]}`);
  };
  return new Proxy(class {}, { apply: refuse, construct: refuse, get: refuse });
}

/** The overrides lie on an intermediate prototype, so that snapshots skip them. */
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
