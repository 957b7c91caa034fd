/**
 * The address space, and the slow path of every load and store.
 *
 * The fast path is a TLB entry: a range of addresses where an access is a plain move. Whatever needs
 * attention lies outside every entry, so generated code tests for nothing else. That is the case for
 * devices, hooked addresses and the ends of RAM, and for stores also decoded instructions and blocks
 * that have not been written since the last keyframe.
 */
import type { Range } from '../core/ranges.ts';
import type { Counter, Device, Hook, MemoryFaults } from './bus.ts';
import type { DecodedCode } from './decoded-code.ts';
import { type Access, ALIGNMENT, PC, storeAccess, TRANSFER } from './layout.ts';
import type { GuestRam } from './ram.ts';
import type { Tlb, TlbEntry } from './tlb.ts';

export interface MemoryParts {
  readonly arena: ArrayBufferLike;
  readonly ram: GuestRam;
  readonly tlb: Tlb;
  readonly code: DecodedCode;
  readonly devices: readonly Device[];
  readonly faults: MemoryFaults;
}

export class Memory {
  /** The addresses of the instructions that have reached a device in the interpreter. */
  readonly deviceUsers = new Set<number>();
  readonly #parts: MemoryParts;
  readonly #data: DataView;
  /** The hooks that each kind of access calls. */
  #hooks: Readonly<Record<Access, readonly Hook[]>> = { load: [], store: [], narrowStore: [] };

  constructor(parts: MemoryParts) {
    this.#parts = parts;
    this.#data = new DataView(parts.arena);
    this.checksAlignment = true;
  }

  /** While this is false, unaligned accesses go ahead unreported and stay on the fast path. */
  get checksAlignment(): boolean {
    return this.#data.getInt32(ALIGNMENT) !== 0;
  }

  set checksAlignment(checks: boolean) {
    this.#data.setInt32(ALIGNMENT, checks ? -1 : 0);
  }

  setHooks(hooks: readonly Hook[]): void {
    this.#hooks = {
      load: hooks.filter(({ load }) => load),
      store: hooks.filter(({ store }) => store),
      narrowStore: hooks.filter(({ store, narrowStore }) => store || narrowStore),
    };
    this.#parts.tlb.flush();
  }

  /** Loads up to 4 bytes as the program does, with its faults and hooks. */
  load(address: number, size: number): number {
    this.#checkAlignment('load', address, size);
    return this.#loadPart(address, size);
  }

  store(address: number, size: number, value: number): void {
    this.#checkAlignment('store', address, size);
    this.#storePart(address, size, value);
  }

  /** The interpreter's load of any size, after a TLB miss. It leaves the bytes in `TRANSFER`. */
  loadMissed(address: number, size: number): void {
    this.#checkAlignment('load', address, size);
    this.fillTlb('load', address);
    for (let i = 0; i < size; i += 4) {
      this.#data.setUint32(TRANSFER + i, this.#loadPart(address + i, Math.min(size, 4)), true);
    }
  }

  storeMissed(address: number, size: number): void {
    this.#checkAlignment('store', address, size);
    // Hooks are told a word at a time, but must never find a value half stored.
    const offset = size > 4 ? this.#offsetOf(address, size) : undefined;
    for (let i = 4; offset !== undefined && i < size; i += 4) {
      this.#data.setUint32(offset + i, this.#data.getUint32(TRANSFER + i));
    }
    for (let i = 0; i < size; i += 4) {
      this.#storePart(address + i, Math.min(size, 4), this.#data.getUint32(TRANSFER + i, true));
    }
    this.fillTlb(storeAccess(size), address);
  }

  /** Enters in the TLB the widest range of plain RAM around an address, if it is plain itself. */
  fillTlb(access: Access, address: number): TlbEntry | undefined {
    const { ram, code, tlb } = this.#parts;
    const segment = ram.segmentAt(address);
    if (!segment) return undefined;
    let { start, end } = segment;
    for (const hook of this.#hooks[access]) {
      if (hook.end <= address) start = Math.max(start, hook.end);
      else if (hook.start > address) end = Math.min(end, hook.start);
      else return undefined;
    }
    if (access !== 'load') {
      ram.markWritten({ start: address, end: address + 1 });
      for (const limit of [ram.writtenAround(address, segment), code.gapAround(address)]) {
        start = Math.max(start, limit.start);
        end = Math.min(end, limit.end);
      }
    }
    if (address < start || address >= end) return undefined;
    const entry = { start, end, shift: segment.shift };
    tlb.fill(access, address, entry);
    return entry;
  }

  /** The hooks that an access would call. */
  hooksAt(access: Access, address: number, size: number): Hook[] {
    return this.#hooks[access].filter((hook) => touches(hook, address, size));
  }

  /** The device at an address, if an access there needs nothing but a call of it. */
  unhookedDeviceAt(access: 'load' | 'store', address: number, size: number): Device | undefined {
    if ((address & (size - 1)) !== 0 || this.#parts.ram.segmentAt(address)) return undefined;
    for (const hook of this.#hooks[access === 'load' ? access : storeAccess(size)]) {
      if (touches(hook, address, size)) return undefined;
    }
    return this.#deviceAt(address);
  }

  ignores(address: number, size: number, value: number): boolean {
    return this.#deviceAt(address)?.ignores?.(address, size, value) ?? false;
  }

  predict(address: number, size: number): Counter | undefined {
    return this.#deviceAt(address)?.predict?.(address, size);
  }

  /** Whether a device has a free-running counter at this address. */
  isCounter(address: number): boolean {
    return this.#deviceAt(address)?.counterAt?.(address) !== undefined;
  }

  #checkAlignment(access: 'load' | 'store', address: number, size: number): void {
    if ((address & (size - 1)) !== 0 && this.checksAlignment) {
      this.#parts.faults.unaligned(access, address, size);
    }
  }

  #loadPart(address: number, size: number): number {
    const offset = this.#offsetOf(address, size);
    const value =
      offset === undefined
        ? lowBytes(this.#device('load', address, size).load(address, size), size)
        : this.#read(offset, size);
    for (const hook of this.#hooks.load) {
      if (touches(hook, address, size)) hook.load?.(address, size, value);
    }
    return value;
  }

  #storePart(address: number, size: number, whole: number): void {
    const { ram, code } = this.#parts;
    const [offset, value] = [this.#offsetOf(address, size), lowBytes(whole, size)];
    if (offset === undefined) this.#device('store', address, size).store(address, size, value);
    else {
      const range = { start: address, end: address + size };
      ram.markWritten(range);
      writeBytes(this.#data, offset, size, value);
      if (code.holds(address) || code.holds(address + size - 1)) code.recheck([range]);
    }
    for (const hook of this.#hooks[storeAccess(size)]) {
      if (!touches(hook, address, size)) continue;
      hook.store?.(address, size, value);
      if (size < 4) hook.narrowStore?.(address, size, value);
    }
  }

  /** A segment that ends inside a word, as MARS's do, still has the whole of that word. */
  #offsetOf(address: number, size: number): number | undefined {
    const segment = this.#parts.ram.segmentAt(address);
    if (!segment || address + size > Math.ceil(segment.end / 4) * 4) return undefined;
    return address + segment.shift;
  }

  #deviceAt(address: number): Device | undefined {
    for (const each of this.#parts.devices) if (touches(each, address, 1)) return each;
    return undefined;
  }

  #device(access: 'load' | 'store', address: number, size: number): Device {
    const device = this.#deviceAt(address);
    if (!device) return this.#parts.faults.unmapped(access, BigInt(address), size);
    this.deviceUsers.add(this.#data.getUint32(PC, true));
    return device;
  }

  #read(offset: number, size: number): number {
    if (size === 4) return this.#data.getUint32(offset, true);
    return size === 2 ? this.#data.getUint16(offset, true) : this.#data.getUint8(offset);
  }
}

/** Writes up to 4 bytes. */
export function writeBytes(data: DataView, offset: number, size: number, value: number): void {
  if (size === 4) data.setUint32(offset, value, true);
  else if (size === 2) data.setUint16(offset, value, true);
  else data.setUint8(offset, value);
}

function touches(range: Range, address: number, size: number): boolean {
  return address < range.end && address + size > range.start;
}

export function lowBytes(value: number, size: number): number {
  return (value << (32 - 8 * size)) >>> (32 - 8 * size);
}
