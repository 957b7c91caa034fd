/** The code around a region's body: it loads the registers on entry, and stores them at any exit. */
import type { EngineContext } from '../context.ts';
import { BLOCK_BITS, DELAY, LEFT, MISSED_BASE, PC } from '../layout.ts';
import {
  assign,
  cell,
  declare,
  highHalf,
  i64,
  imported,
  local,
  lowHalf,
  memoryOf,
  op,
  setCell,
  tlbLocals,
  type Wat,
} from '../wat.ts';
import type { Locals } from './locals.ts';

/**
 * Every exit branches to one epilogue with a 64-bit number, whose high half is the next pc. Bits 0 to
 * 9 count the instructions that were taken from the budget but not run. Bit 10 is set before a delay
 * slot. The bits from 11 hold the index of the inline cache that missed plus 1, or else 0.
 */
const UNSPENT_MASK = 1023;
const SLOT_SHIFT = 10;
const CACHE_SHIFT = 11;

export const exitTo = (address: number, unspent = 0): bigint =>
  (BigInt(address) << 32n) | BigInt(unspent);
export const leaveIf = (test: Wat, exit: bigint, label = '$out'): Wat => [
  'drop',
  ['br_if', label, i64(exit), test],
];

/** Leaves before a delay slot whose jump has been taken. */
export const exitToSlot = (address: number): bigint => exitTo(address, 1 | (1 << SLOT_SHIFT));
/** Leaves, and has the inline cache with this index refilled for `$base`. */
export const missIf = (test: Wat, exit: bigint, index: number): Wat =>
  leaveIf(test, exit | BigInt((index + 1) << CACHE_SHIFT), '$missed');

export interface RegionCode {
  readonly body: Wat;
  readonly longestPath: number;
  readonly imports: readonly Wat[];
  readonly locals: readonly Wat[];
  readonly registers: Locals;
}

export function regionModule(
  { architecture: { addressType, delaySlots }, arena }: EngineContext,
  { body, longestPath, imports, locals, registers }: RegionCode,
): Wat {
  const [left, target] = ['$left', '$target'].map(local);
  const [result, exit] = [['result', 'i64'], lowHalf('i64', local('$exit'))];
  const missed = ['block', '$missed', result, body, ['unreachable']];
  const run = [
    'func',
    ['export', '"run"'],
    ...declare('param', '$entry'),
    ...declare('local', '$left $target $jump $outcome'),
    ['local', '$exit', 'i64'],
    ...tlbLocals(addressType),
    ...locals,
    ...registers.declarations,
    assign('$left', cell(LEFT)),
    ['br_if', 0, op('lt_u', left, longestPath)],
    ...registers.loads,
    assign('$target', op('and', local('$entry'), 2 ** BLOCK_BITS - 1)),
    assign('$exit', [
      'block',
      '$out',
      result,
      missed,
      setCell(MISSED_BASE, lowHalf(addressType, local('$base'))),
    ]),
    ...registers.stores,
    setCell(PC, highHalf('i64', local('$exit'))),
    setCell(LEFT, op('add', left, op('and', exit, UNSPENT_MASK))),
    ...(delaySlots ? [setCell(DELAY, op('and', op('shr_u', exit, SLOT_SHIFT), 1))] : []),
    assign('$target', op('shr_u', exit, CACHE_SHIFT)),
    ['if', target, ['then', ['call', '$refill', op('sub', target, 1), cell(MISSED_BASE)]]],
  ];
  const refill = imported('refill', ['func', '$refill', ['param', 'i32', 'i32']]);
  return ['module', memoryOf(arena.buffer.byteLength), refill, ...imports, run];
}
