/** A short run with stand-in devices and scripted keys, to see what a program does to memory. */
import type { Folder } from '../../../core/files.ts';
import { hasStopped } from '../../../core/machine.ts';
import { TRANSMIT_CONTROL } from '../../../devices/displays/transmitter.ts';
import type { Bus, MipsBoard } from '../board/board.ts';
import { devicePage, KeyPort } from '../board/key-port.ts';
import type { MipsImage } from '../image.ts';
import { MipsMachine } from '../machine.ts';
import { AT } from '../registers.ts';
import { type FlowGraph, immediate } from './flow.ts';

/** Slow, so that a program which waits on the clock gets through its frames in few instructions. */
const CLOCK = 200_000;
const KEY_TICKS = CLOCK / 4;
const MAX_TICKS = 30 * CLOCK;
const MAX_INSTRUCTIONS = 1_500_000;
/** Enough to fill the usual largest picture three times. Each store calls a hook, which is slow. */
const MAX_STORES = 400_000;

/** What was done to the device page. Offsets count from its start. */
export class DeviceLog {
  readonly loads = new Set<number>();
  /** The last value stored at each offset, and its size. */
  readonly stores = new Map<number, { size: number; value: number }>();
  byteStores = 0;
  /** The stores of a byte that had just been loaded, as when some of its bits are replaced. */
  byteMerges = 0;
  #lastLoad = -1;

  load(offset: number): void {
    this.loads.add(offset);
    this.#lastLoad = offset;
  }

  store(offset: number, size: number, value: number): void {
    this.stores.set(offset, { size, value });
    if (size === 1 && offset >= 8) this.byteStores++;
    if (size === 1 && offset >= 8 && offset === this.#lastLoad) this.byteMerges++;
    this.#lastLoad = -1;
  }
}

/** What one store instruction has done in the data segment. */
export interface StoreRange {
  /** The span of its base register. */
  lowest: number;
  highest: number;
  /** The first address of a variable that it stored to. */
  variable?: number;
}

export interface MipsTrial {
  readonly devices: DeviceLog;
  /** For each word of the data segment: whether it was stored to, and its last value but 0. */
  readonly stored: Uint8Array;
  readonly values: Uint32Array;
  /** By the instruction's address. */
  readonly storeRanges: ReadonlyMap<number, StoreRange>;
}

export interface TrialSetUp {
  readonly flow: FlowGraph;
  /** The flow's image, starting where it should. */
  readonly image: MipsImage;
  readonly folder: Folder;
  readonly directory: string;
  readonly keyCodes: readonly number[];
  isVariable(address: number): boolean;
}

/**
 * What a store adds to the program's own pointer. A label counts as the pointer, not as an offset.
 */
function offsetAt(flow: FlowGraph, pc: number): number {
  const step = flow.at(pc);
  if (step?.rs !== AT) return step ? immediate(step) : 0;
  // The assembler has added a large offset to the pointer, in `$at`.
  const sum = flow.at(pc - 4);
  const isOffset = sum?.op === 'addu' && sum.rsValue < flow.image.layout.data.start - 0x8000;
  return isOffset ? sum.rsValue + immediate(step) : 0;
}

/** Whether a program with no devices or input soon comes to a proper end. */
export function endsSoon(image: MipsImage, folder: Folder, directory: string): boolean {
  const options = { seed: 1, clock: CLOCK, engine: 'interpreter', folder, directory } as const;
  const machine = new MipsMachine(image, options);
  machine.run(MAX_INSTRUCTIONS);
  machine.dispose();
  return machine.status === 'ended';
}

export function runTrial(setUp: TrialSetUp): MipsTrial {
  const { flow, image, folder, directory, keyCodes, isVariable } = setUp;
  const { data, devices: page } = image.layout;
  const storeRanges = new Map<number, StoreRange>();
  let [stored, values] = [new Uint8Array(0), new Uint32Array(0)];
  const devices = new DeviceLog();
  let [top, stores] = [0, 0];

  const storedData = (pc: number, address: number, value: number): void => {
    const word = (address - data.start) >> 2;
    stores++;
    // Room for the whole segment would be 5 MB for each program that is graded.
    if (word >= stored.length) {
      const length = 2 * (word + 1);
      [stored, values] = [
        grown(stored, new Uint8Array(length)),
        grown(values, new Uint32Array(length)),
      ];
    }
    stored[word] = 1;
    top = Math.max(top, word + 1);
    if (value !== 0) values[word] = value;
    const base = address - offsetAt(flow, pc);
    const range = storeRanges.get(pc) ?? { lowest: base, highest: base };
    storeRanges.set(pc, range);
    range.lowest = Math.min(range.lowest, base);
    range.highest = Math.max(range.highest, base);
    if (range.variable === undefined && isVariable(address)) range.variable = address;
  };

  const trialBoard = (bus: Bus): MipsBoard => {
    const keys = new KeyPort(bus);
    devicePage(bus)[TRANSMIT_CONTROL] = 1;
    return {
      controls: [],
      screen: () => null,
      input(input) {
        if (input.type === 'press') keys.press(Number(input.control));
      },
      hooks: () => [
        keys.hook(),
        {
          ...page,
          load: (address) => devices.load(address - page.start),
          store: (address, size, value) => devices.store(address - page.start, size, value),
        },
        { ...data, store: (at, size, value) => size === 4 && storedData(bus.pc, at, value) },
      ],
    };
  };

  const machine = new MipsMachine(image, {
    seed: 1,
    clock: CLOCK,
    board: trialBoard,
    // Every store is hooked, so compiled code would gain nothing.
    engine: 'interpreter',
    folder,
    directory,
  });
  for (let turn = 0; turn * KEY_TICKS < MAX_TICKS; turn++) {
    machine.run((turn + 1) * KEY_TICKS);
    if (hasStopped(machine) || machine.instructions > MAX_INSTRUCTIONS || stores > MAX_STORES)
      break;
    const code = keyCodes[(turn >> 1) % keyCodes.length];
    if (machine.status === 'waiting') machine.input({ type: 'text', text: `${(turn % 3) + 1}\n` });
    else if (turn % 2) machine.input({ type: 'press', control: String(code) });
  }
  machine.dispose();
  return { devices, stored: stored.subarray(0, top), values, storeRanges };
}

function grown<Words extends Uint8Array | Uint32Array>(old: Words, larger: Words): Words {
  larger.set(old);
  return larger;
}
