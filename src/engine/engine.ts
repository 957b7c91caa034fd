import type { Range } from '../core/ranges.ts';
import { INSTRUCTION_BYTES } from './architecture.ts';
import { MOST_TOUCHED_BYTES, returnArena, takeArena } from './arena-pool.ts';
import { Trap } from './bus.ts';
import type { EngineContext } from './context.ts';
import { DecodedCode, recordBytes } from './decoded-code.ts';
import { IdleLoopDetector } from './idle/detector.ts';
import type { Skip, SkipLimit } from './idle/search.ts';
import { CodeCache } from './jit/code-cache.ts';
import { Jit } from './jit/jit.ts';
import type { Bank } from './language.ts';
import {
  COMPILED,
  DELAY,
  DELAY_TARGET,
  LAST,
  LEFT,
  PC,
  REGISTERS,
  REGISTERS_END,
} from './layout.ts';
import { Memory } from './memory.ts';
import type { EngineOptions } from './options.ts';
import { GuestRam, placeRam } from './ram.ts';
import { COPY_BYTES, RamScanner } from './ram-scanner.ts';
import { type ConnectedInterpreter, connectInterpreter } from './slow-paths.ts';
import { Tlb } from './tlb.ts';

export interface Burst {
  /** How many instructions it started. One that trapped is the last of them. */
  readonly started: number;
  /** Set if the last instruction trapped. The pc is then still that instruction's address. */
  readonly trap: Trap | undefined;
}

/** How many instructions were run in each way. */
export interface Effort {
  readonly interpreted: number;
  readonly compiled: number;
  readonly skipped: number;
}

/** V8 swaps in optimised code only between calls, so a call must end now and then. */
const LONGEST_BURST = 2 ** 18;

/** One CPU core with its memory. It runs bursts of instructions, and leaves time to its machine. */
export class Engine {
  /** The pc and every register. */
  readonly registerFile: Uint8Array;
  readonly ram: GuestRam;
  readonly #context: EngineContext;
  readonly #cells: Int32Array;
  readonly #interpreter: ConnectedInterpreter;
  readonly #jit: Jit | undefined;
  readonly #detector: IdleLoopDetector | undefined;
  readonly #scanner: RamScanner;
  readonly #effort = { interpreted: 0, compiled: 0, skipped: 0 };
  /** The budget of the burst under way, less what has been cut off, or 0 between bursts. */
  #budget = 0;
  #disposed = false;

  constructor(options: EngineOptions) {
    const { architecture, executable, faults, devices = [], mode = 'adaptive' } = options;
    const ends = Object.values(architecture.banks).map(
      (bank) => bank.offset + bank.count * bank.size,
    );
    const registersEnd = REGISTERS + Math.max(...ends);
    if (registersEnd > REGISTERS_END) throw new RangeError('The registers do not fit the arena.');
    const ramEnd = placeRam(options.ram).end;
    const room = { start: ramEnd, end: ramEnd + recordBytes(executable) };
    const arena = takeArena(room.end + COPY_BYTES);
    const codeRangeAt = (address: number): Range | undefined =>
      executable.find(({ start, end }) => address >= start && address < end);

    const tlb = new Tlb(arena.buffer, (loadsToo) => this.#jit?.flushInlineCaches(loadsToo));
    const code = new DecodedCode(arena.buffer, room, {
      fetch: (address) => (codeRangeAt(address) ? options.fetch(address) : undefined),
      kindOf: (form) => this.#interpreter.kindOf(form),
      decoded: (address) => tlb.protect(address),
      changed: (addresses) => this.#jit?.invalidate(addresses, this.#budget > 0),
    });
    this.#scanner = new RamScanner(arena, room.end);
    const ram = new GuestRam(arena.buffer, options.ram, this.#scanner, {
      cleaned: () => tlb.flushStores(),
      changed: (ranges) => this.recheckCode(ranges),
    });
    const memory = new Memory({ arena: arena.buffer, ram, tlb, code, devices, faults });
    this.registerFile = new Uint8Array(arena.buffer, PC, registersEnd - PC);
    this.ram = ram;
    this.#cells = new Int32Array(arena.buffer, 0, REGISTERS / 4);
    this.#context = { architecture, arena, ram, memory, code, codeRangeAt };

    const regions = new WebAssembly.Table({ element: 'anyfunc', initial: 1 });
    const calledOut = (): void => {
      if (this.#detector?.calledOut()) this.endBurst();
    };
    if (mode !== 'interpreter') {
      const cache = options.codeCache ?? new CodeCache();
      this.#jit = new Jit(this.#context, cache, regions, mode === 'eager', calledOut);
      this.#detector = new IdleLoopDetector(this.#context, options.predictCall);
    }
    this.#interpreter = connectInterpreter(this.#context, options, regions, calledOut);
  }

  get memory(): Memory {
    return this.#context.memory;
  }

  /** Inside a device, hook or call, and after a trap, this is that instruction's own address. */
  get pc(): number {
    return this.#cells[PC / 4] >>> 0;
  }

  set pc(address: number) {
    this.#cells[PC / 4] = address;
  }

  /** The address of the latest burst's last instruction, unless that was compiled. */
  get last(): number {
    return this.#cells[LAST / 4] >>> 0;
  }

  /** A jump has been taken, and its delay slot is still to come. */
  get delayed(): boolean {
    return this.#cells[DELAY / 4] > 0;
  }

  /** The instructions that the burst under way has finished, or 0 between bursts. */
  get elapsed(): number {
    return this.#budget > 0 ? this.#budget - this.#cells[LEFT / 4] - 1 : 0;
  }

  /** How many instructions this engine has run in each way, re-runs included. It is not saved. */
  get effort(): Effort {
    return { ...this.#effort };
  }

  /** It has touched so much RAM that its arena is better collected than pooled. */
  get isTooLargeToReuse(): boolean {
    return this.ram.touchedBytes > MOST_TOUCHED_BYTES;
  }

  /** A view of a bank of registers, valid for the engine's life. Keep it in a `#private` field. */
  view<View>(
    Type: {
      new (buffer: ArrayBuffer, offset: number, length: number): View;
      BYTES_PER_ELEMENT: number;
    },
    { offset, count, size }: Bank,
  ): View {
    const length = (count * size) / Type.BYTES_PER_ELEMENT;
    return new Type(this.#context.arena.buffer, REGISTERS + offset, length);
  }

  /** Sets the instructions before which a burst ends, unless it starts there. */
  setStops(stops: ReadonlySet<number>): void {
    const { code } = this.#context;
    if (stops.size === code.stops.size && [...stops].every((at) => code.stops.has(at))) return;
    code.stops = stops;
    this.#jit?.relinkSoon();
  }

  /** Tells the engine that `fetch` may now give other instructions here. Writes to RAM need no call. */
  recheckCode(ranges: readonly Range[]): void {
    this.#context.code.recheck(ranges);
    this.#jit?.codeMayHaveReturned();
  }

  /**
   * Starts up to `most` instructions. It starts none only if there is no instruction at the pc, which
   * is for the machine to report.
   */
  run(most: number): Burst {
    this.refuseIfDisposed();
    const { code } = this.#context;
    if (code.full) {
      code.clear();
      code.at(this.pc);
      this.#jit?.relinkSoon();
    }
    this.#jit?.prepare(this.pc);
    const burst = this.#burst(Math.min(most, LONGEST_BURST, this.#detector?.allowance ?? most));
    return burst.started === 0 && code.full ? this.run(most) : burst;
  }

  /** Clears the engine's memory, and returns it to the pool, unless it is too large to reuse. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#interpreter.disconnect();
    if (this.isTooLargeToReuse) return;
    const { arena, code, memory, ram } = this.#context;
    code.clear();
    ram.clear();
    this.#scanner.dispose();
    // This flushes the TLBs and the inline caches.
    memory.setHooks([]);
    new Uint8Array(arena.buffer, 0, REGISTERS_END).fill(0);
    returnArena(arena);
  }

  /** Throws after `dispose`, since the registers and RAM may then belong to another machine. */
  refuseIfDisposed(): void {
    if (this.#disposed) throw new Error('This machine has been disposed of.');
  }

  /** Makes the running instruction, if there is one, the last of its burst. */
  endBurst(): void {
    this.shortenBurst(0);
  }

  /** Lets at most this many instructions follow the running one in its burst. Says whether any will. */
  shortenBurst(most: number): boolean {
    if (this.#budget === 0) return false;
    const left = Math.min(most, this.#cells[LEFT / 4]);
    this.#budget -= this.#cells[LEFT / 4] - left;
    this.#cells[LEFT / 4] = left;
    this.#jit?.budgetChanged();
    return left > 0;
  }

  /** Ends an instruction that trapped. Returns where a jump lands, if this was its delay slot. */
  finishDelaySlot(): number | undefined {
    const lands = this.delayed && --this.#cells[DELAY / 4] === 0;
    return lands ? this.#cells[DELAY_TARGET / 4] >>> 0 : undefined;
  }

  /** Whether `skipIdleLoop` would look for a loop now. */
  get idleCheckDue(): boolean {
    return this.#detector?.due === true && !this.delayed && !this.#disposed;
  }

  /**
   * If the program is in a loop that only waits, skips many of its iterations. The state is then
   * exactly as if they had run. `now` is the tick of the next instruction; each takes one tick.
   */
  skipIdleLoop(now: number, limit: SkipLimit): Skip | undefined {
    const skip = this.idleCheckDue ? this.#detector?.skip(this.pc, now, limit) : undefined;
    if (!skip) return undefined;
    this.pc = skip.loop.header;
    // The skip ends with a jump to the loop's header, and the state keeps the last jump's target.
    if (this.#context.architecture.delaySlots) this.#cells[DELAY_TARGET / 4] = this.pc;
    this.#effort.skipped += skip.instructions;
    return skip;
  }

  #burst(budget: number): Burst {
    const range = this.#context.codeRangeAt(this.pc);
    if (!range) return { started: 0, trap: undefined };
    const cells = this.#cells;
    let trap: Trap | undefined;
    this.#budget = budget;
    cells[LEFT / 4] = budget;
    cells[COMPILED / 4] = 0;
    try {
      this.#interpreter.run(range.start | 0, (range.end - range.start) / INSTRUCTION_BYTES);
    } catch (thrown) {
      if (!(thrown instanceof Trap)) throw thrown;
      trap = thrown;
    }
    const started = this.#budget - cells[LEFT / 4];
    const compiled = cells[COMPILED / 4];
    this.#budget = 0;
    this.#effort.compiled += compiled;
    this.#effort.interpreted += started - compiled;
    this.#jit?.ran(started - compiled);
    this.#detector?.ran(started, started - compiled);
    return { started, trap };
  }
}
