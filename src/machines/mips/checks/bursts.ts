/** Cuts a program's code into the bursts that the checker runs it in. */
import type { MipsMemory } from '../cpu/memory.ts';
import { type MipsImage, placeOf } from '../image.ts';
import { FIELDS, labelAddress, readField } from '../instructions/fields.ts';
import type { MipsInstruction } from '../instructions/index.ts';
import { AT, RA, SP } from '../registers.ts';
import { DataLabels } from './data-labels.ts';
import { describeOperation, type Operation } from './operation.ts';

const [J, JAL, LUI] = [0x02, 0x03, 0x0f];
const NAMES_AT = /\$(at|1)\b|[\s,(]at\s*([,)]|$)/i;
const ENDS_BURST = ['branch', 'call', 'jumpRegister', 'syscall'];

/** A burst goes on through `j`, so in a loop it needs an end. */
const LONGEST_BURST = 64;

/** Operations that can be checked after they have all run, in order. */
export interface CheckedBurst {
  readonly operations: readonly Operation[];
  /**
   * The checks see registers only before a burst and after it. For each operation, this is a mask
   * of the registers whose values it must take from after the burst.
   */
  readonly later: readonly number[];
}

export class Bursts {
  readonly labels: DataLabels;
  readonly #image: MipsImage;
  readonly #routines = new Set<number>();
  readonly #operations = new Map<number, Operation>();
  readonly #bursts = new Map<number, CheckedBurst>();

  constructor(image: MipsImage) {
    this.#image = image;
    this.labels = new DataLabels(image);
    for (const { address, words } of image.text) {
      words.forEach((word, i) => {
        if (word >>> 26 !== JAL) return;
        this.#routines.add(labelAddress(FIELDS.target, word, address + 4 * i));
      });
    }
  }

  from(start: number, memory: MipsMemory): CheckedBurst {
    let burst = this.#bursts.get(start);
    if (!burst) {
      burst = this.#read(start, memory, LONGEST_BURST);
      this.#bursts.set(start, burst);
    }
    return burst;
  }

  /** A burst of one, for a delay slot or for code that may have been overwritten. */
  single(address: number, memory: MipsMemory): CheckedBurst {
    return this.#read(address, memory, 1);
  }

  #read(start: number, memory: MipsMemory, most: number): CheckedBurst {
    const operations: Operation[] = [];
    const later: number[] = [];
    let written = 0;
    let kept = 0;
    for (let address = start; operations.length < most; ) {
      const operation = this.#operationAt(address, memory);
      if (!operation || (operation.role === 'syscall' && operations.length > 0)) break;
      const needed = valuesNeeded(operation) & written;
      const writes = operation.writes | (operation.overwritesAt ? 1 << AT : 0);
      kept |= needed;
      written |= writes;
      if ((writes & kept) !== 0) break;
      operations.push(operation);
      later.push(needed);
      const { word, destination } = operation.instruction;
      if (word >>> 26 === J && !this.#image.delayedBranching) address = destination;
      else if (ENDS_BURST.includes(operation.role)) break;
      else address += 4;
    }
    return { operations, later };
  }

  #operationAt(address: number, memory: MipsMemory): Operation | undefined {
    const instruction = memory.instructionAt(address);
    if (!instruction) return undefined;
    let operation = this.#operations.get(address);
    if (operation?.instruction.word !== instruction.word) {
      operation = this.#describe(instruction, memory);
      this.#operations.set(address, operation);
    }
    return operation;
  }

  #describe(instruction: MipsInstruction, memory: MipsMemory): Operation {
    const { address } = instruction;
    const { labels } = this;
    const place = placeOf(this.#image, address);
    const isSame = (other: number): boolean => !!place && placeOf(this.#image, other) === place;
    let first = address;
    while (isSame(first - 4)) first -= 4;
    const opening = first < address ? (memory.peek(first) ?? 0) : 0;
    const upper = opening >>> 26 === LUI ? readField(FIELDS.uimm, opening) << 16 : undefined;
    const isPseudo = first < address || isSame(address + 4);
    return describeOperation(instruction, {
      place,
      namesAt: !isPseudo || (!!place && upper === undefined && NAMES_AT.test(labels.code(place))),
      isLast: !isSame(address + 4),
      upper,
      followsLui: upper !== undefined && first === address - 4,
      startsRoutine: this.#routines.has(address),
      labelFor: (constant) => place && labels.named(place, constant),
    });
  }
}

/** The registers whose values, and not only their histories, the checks look at. */
function valuesNeeded({ role, base, instruction, startsRoutine }: Operation): number {
  let mask = startsRoutine ? 1 << RA : 0;
  if (role === 'load' || role === 'store') mask |= (1 << base) | (1 << SP);
  if (role === 'divide') mask |= 1 << readField(FIELDS.rt, instruction.word);
  return mask;
}

const CACHE = new WeakMap<MipsImage, Bursts>();

/** All machines of one image share its bursts. */
export function burstsOf(image: MipsImage): Bursts {
  const bursts = CACHE.get(image) ?? new Bursts(image);
  CACHE.set(image, bursts);
  return bursts;
}
