/**
 * Guest memory, and the slow path of every load and store.
 *
 * The fast path is a window: a run of addresses where one kind of access is a plain move. Generated
 * code keeps them in a table and comes here on a miss. Whatever is special, be it the end of a
 * segment, a device's register or a watched address, is just the edge of a window.
 */
import type { Hook } from '../boards/board.ts';
import type { Image } from '../image.ts';
import { hex, type Range, within } from '../layout.ts';
import { type Access, Arena, WINDOW_BYTES, windowSlot, windowTable } from './arena.ts';
import { Code, codeLength, type Instruction, NOTE, RECORD } from './code.ts';
import { Abandon } from './exception.ts';
import { Journal } from './journal.ts';
import { Region } from './region.ts';

interface Segment extends Range {
  /** An address plus this is its offset in the arena. */
  readonly shift: number;
  readonly region: Region;
}

export interface Window extends Range {
  /** Of its first byte, in the arena. */
  readonly offset: number;
}

type Kind = 'load' | 'store';

// A remainder would do, but is slow for addresses too high to be small integers.
const aligned = (address: number, size: number): boolean => (address & (size - 1)) === 0;
const wordBelow = (address: number): number => address - (address & 3);
const wordAbove = (address: number): number => wordBelow(address + 3);

export class Memory {
  readonly text: Code;
  readonly kernelText: Code;
  readonly regions: readonly Region[];
  readonly #arena: WebAssembly.Memory;
  readonly #data: DataView;
  readonly #journal: Journal;
  readonly #segments: readonly Segment[];
  /** What the messages of this build of MARS call a load. */
  readonly #loadWord: string;
  /** The hooks that each kind of access calls. */
  #hooks: Readonly<Record<Access, readonly Hook[]>> = { load: [], store: [], narrowStore: [] };
  /** The offsets of the windows in the tables. */
  readonly #open = new Set<number>();

  constructor(image: Image, selfModifying: boolean) {
    const { text, kernelText, data, stack, kernelData, devices } = image.layout;
    const ranges = [data, kernelData, devices, ...(within(data, stack.start) ? [] : [stack])];
    const lengths = [
      ...ranges.map(({ start, end }) => wordAbove(end) - wordBelow(start)),
      codeLength(image, text, selfModifying) * (RECORD.bytes + NOTE.bytes),
      codeLength(image, kernelText, false) * (RECORD.bytes + NOTE.bytes),
    ];
    const arena = new Arena();
    const offsets = lengths.map((length) => arena.reserve(length));
    this.#arena = arena.create();
    this.#data = new DataView(this.#arena.buffer);
    this.#journal = new Journal(this.#data.buffer);
    const rooms = offsets.map((offset, i) => new Uint8Array(this.#data.buffer, offset, lengths[i]));

    this.text = new Code(image, text, rooms[ranges.length], selfModifying);
    this.kernelText = new Code(image, kernelText, rooms[ranges.length + 1], false);
    this.regions = ranges.map((range, i) => new Region(rooms[i], range === stack));
    this.#segments = ranges.map(({ start, end }, i) => ({
      start,
      end,
      shift: offsets[i] - wordBelow(start),
      region: this.regions[i],
    }));
    this.#loadWord = image.dialect.name === 'pitt' ? 'load' : 'fetch';
    // Boards write to their page directly, so all of it is state.
    this.poke(devices.start, new Uint8Array(devices.end - devices.start));
    for (const { address, bytes } of image.data) this.poke(address, bytes);
  }

  get arena(): WebAssembly.Memory {
    return this.#arena;
  }

  get journal(): Journal {
    return this.#journal;
  }

  /** Where a byte of data lies in the arena. */
  offsetOf(address: number): number | undefined {
    const segment = this.#segmentAt(address);
    return segment && address + segment.shift;
  }

  /** No store has reached this far into its segment yet. */
  isUnreached(address: number): boolean {
    const segment = this.#segmentAt(address);
    if (!segment) return false;
    const [from, to] = segment.region.reached;
    return address + segment.shift < from || address + segment.shift >= to;
  }

  /** The text segment in which a jump may land on this address. */
  codeAt(address: number): Code | undefined {
    if (!aligned(address, 4)) return undefined;
    if (this.text.holds(address)) return this.text;
    return this.kernelText.holds(address) ? this.kernelText : undefined;
  }

  instructionAt(address: number): Instruction | undefined {
    return this.codeAt(address)?.at(address);
  }

  /** The memory from an address on, cut short where its segment ends. */
  view(address: number, length: number): Uint8Array {
    const segment = this.#segmentAt(address);
    if (!segment) return new Uint8Array(0);
    const fitting = Math.min(length, wordAbove(segment.end) - address);
    return new Uint8Array(this.#data.buffer, address + segment.shift, fitting);
  }

  /** The signed word at an aligned address, if there is such an address. No hook sees this. */
  peek(address: number): number | undefined {
    if (this.codeAt(address)) return this.instructionAt(address)?.word ?? 0;
    const segment = this.#segmentAt(address);
    return segment && this.#data.getInt32(wordBelow(address) + segment.shift, true);
  }

  /** Writes as much as fits in the segment. No hook sees this. */
  poke(address: number, bytes: Uint8Array): void {
    const target = this.view(address, bytes.length);
    this.#segmentAt(address)?.region.reach(target.byteOffset, target.length);
    target.set(bytes.subarray(0, target.length));
  }

  /** Also call this after a restore, which may have moved the edges of the windows. */
  setHooks(hooks: readonly Hook[]): void {
    this.#hooks = {
      load: hooks.filter(({ load }) => load),
      store: hooks.filter(({ store }) => store),
      narrowStore: hooks.filter(({ store, narrowStore }) => store || narrowStore),
    };
    for (const window of this.#open) this.#data.setInt32(window + 4, 0, true);
    this.#open.clear();
  }

  /** Loads as the program does. The address and the result are unsigned. */
  load(address: number, size: number): number {
    const segment = this.#check('load', address, size);
    const value = segment
      ? this.#read(address + segment.shift, size)
      : lowBytes(this.text.at(address)?.word ?? 0, size);
    for (const hook of this.#hooks.load) {
      if (!touches(hook, address, size)) continue;
      this.#journal.hooked(hook, address);
      hook.load?.(address, size, value);
    }
    return value;
  }

  store(address: number, size: number, whole: number): void {
    const segment = this.#check('store', address, size);
    const value = lowBytes(whole, size);
    if (segment) {
      segment.region.reach(address + segment.shift, size);
      this.#journal.storing(address + segment.shift);
      this.#write(address + segment.shift, size, value);
    } else {
      this.#journal.disturb();
      this.text.write(address, value);
    }
    for (const hook of size === 4 ? this.#hooks.store : this.#hooks.narrowStore) {
      if (!touches(hook, address, size)) continue;
      this.#journal.hooked(hook, address);
      hook.store?.(address, size, value);
      if (size < 4) hook.narrowStore?.(address, size, value);
    }
  }

  /** Puts the widest window that holds this address, if any does, in its slot of the table. */
  openWindow(access: Access, address: number): void {
    const window = this.windowAt(access, address);
    if (!window) return;
    const slot = windowTable(access) + windowSlot(address) * WINDOW_BYTES;
    this.#data.setUint32(slot, window.start, true);
    this.#data.setUint32(slot + 4, window.end - window.start, true);
    this.#data.setUint32(slot + 8, window.offset, true);
    this.#open.add(slot);
  }

  /** The widest window that holds an address. It is good until the next `setHooks`. */
  windowAt(access: Access, address: number): Window | undefined {
    const segment = this.#segmentAt(address);
    if (!segment) return undefined;
    let { start, end } = segment;
    for (const hook of this.#hooks[access]) {
      if (hook.end <= address) start = Math.max(start, hook.end);
      else if (hook.start > address) end = Math.min(end, hook.start);
      else return undefined;
    }
    if (access !== 'load') {
      const [from, to] = segment.region.reached;
      start = Math.max(start, from - segment.shift);
      end = Math.min(end, to - segment.shift);
    }
    start = wordAbove(start);
    end = wordBelow(end);
    if (address < start || address >= end) return undefined;
    return { start, end, offset: start + segment.shift };
  }

  #segmentAt(address: number): Segment | undefined {
    // Not `within`, which meets too many shapes of range for V8 to keep it quick.
    for (const each of this.#segments) if (address >= each.start && address < each.end) return each;
    return undefined;
  }

  /** Raises an address error, or gives the segment: none for code that may be changed. */
  #check(kind: Kind, address: number, size: number): Segment | undefined {
    const segment = this.#segmentAt(address);
    if (segment && aligned(address, size)) return segment;
    const inText = within(this.text.range, address);
    if (inText && this.text.writable && aligned(address, 4)) return undefined;

    const inCode = inText || within(this.kernelText.range, address);
    const problem = !aligned(address, size) ? 'unaligned' : inCode ? 'text' : 'outside';
    const text = `${this.#wording(kind, address, size)}${hex(address)}`;
    throw new Abandon({ kind, problem, address, size, text });
  }

  #wording(kind: Kind, address: number, size: number): string {
    const loading = kind === 'load';
    if (!aligned(address, size)) {
      const unit = size === 4 ? 'word' : 'halfword';
      return `${loading ? this.#loadWord : 'store'} address not aligned on ${unit} boundary `;
    }
    if (within(this.kernelText.range, address)) {
      const way = loading ? 'getStatement() to read from' : 'setStatement() to write to';
      return `DEVELOPER: You must use ${way} kernel text segment!`;
    }
    if (!within(this.text.range, address)) return 'address out of range ';
    if (!this.text.writable) {
      return `Cannot ${loading ? 'read directly from' : 'write directly to'} text segment!`;
    }
    return loading
      ? 'fetch address for text segment not aligned to word boundary '
      : 'store address to text segment out of range or not aligned to word boundary ';
  }

  #read(offset: number, size: number): number {
    if (size === 4) return this.#data.getUint32(offset, true);
    return size === 2 ? this.#data.getUint16(offset, true) : this.#data.getUint8(offset);
  }

  #write(offset: number, size: number, value: number): void {
    if (size === 4) this.#data.setUint32(offset, value, true);
    else if (size === 2) this.#data.setUint16(offset, value, true);
    else this.#data.setUint8(offset, value);
  }
}

function touches(range: Range, address: number, size: number): boolean {
  return address < range.end && address + size > range.start;
}

function lowBytes(value: number, size: number): number {
  return (value << (32 - 8 * size)) >>> (32 - 8 * size);
}
