/**
 * The pieces of the interpreter's main loop, as WebAssembly text. `$pc` is the next instruction's
 * address, `$at` the running one's, and `$left` what remains of the burst's budget.
 */
import { PAGE_BYTES } from '../core/pages.ts';
import { INSTRUCTION_BYTES } from './architecture.ts';
import {
  BLOCK_BITS,
  COMPILED,
  DELAY,
  EMPTY_RECORDS,
  LAST,
  LEFT,
  PC,
  RECORD,
  STOP,
} from './layout.ts';
import { assign, cell, i32, local, op, recordOf, setCell, type Wat } from './wat.ts';

export const [pc, at, left, word, record] = ['$pc', '$at', '$left', '$word', '$record'].map(local);
export const [entry, entered, address] = ['$entry', '$entered', '$address'].map(local);
export const recorded = (part: number): Wat => cell(part, record);
/** Rotating the low bits to the top puts an unaligned pc out of any range. */
const indexFrom = (first: string): Wat => op('rotr', op('sub', pc, local(first)), 2);
export const NEXT = ['br', '$next'];

/** The callee sees the instruction's own address as the pc, and may lower `LEFT` or throw. */
export function callOut(...steps: Wat[]): Wat[] {
  const before = [setCell(PC, at), setCell(LAST, at), setCell(LEFT, left)];
  return [...before, ...steps, assign('$left', cell(LEFT))];
}

/**
 * Runs when a record has a stop or an entry point. A stop ends the burst, unless the burst starts
 * on it. An entry point calls its region, unless no instruction has run since the last such call:
 * that means that the region cannot run this instruction, so the interpreter must.
 */
const ENTER: readonly Wat[] = [
  ['br_if', '$done', op('and', op('eq', entry, STOP), op('ne', left, local('$budget')))],
  ['br_if', '$interpret', op('or', op('eq', entry, STOP), op('eq', left, entered))],
  ['br_if', '$interpret', cell(DELAY)],
  assign('$entered', left),
  setCell(PC, pc),
  setCell(LEFT, left),
  ['call_indirect', ['param', 'i32'], entry, op('shr_u', entry, BLOCK_BITS)],
  assign('$pc', cell(PC)),
  assign('$left', cell(LEFT)),
  assign('$at', i32(-1)),
  setCell(COMPILED, op('add', cell(COMPILED), op('sub', entered, left))),
  NEXT,
];

/** The part of the executable range that lies in the pc's page, and where its records are. */
export const FIND_PAGE: readonly Wat[] = [
  ['br_if', '$done', op('ge_u', indexFrom('$start'), local('$count'))],
  assign('$first', op('and', pc, -PAGE_BYTES)),
  assign('$first', [
    'select',
    local('$first'),
    local('$start'),
    op('gt_u', local('$first'), local('$start')),
  ]),
  assign(
    '$length',
    op('sub', local('$count'), op('shr_u', op('sub', local('$first'), local('$start')), 2)),
  ),
  assign(
    '$index',
    op('shr_u', op('sub', op('add', op('or', pc, PAGE_BYTES - 1), 1), local('$first')), 2),
  ),
  [
    'if',
    op('lt_u', local('$index'), local('$length')),
    ['then', assign('$length', local('$index'))],
  ],
  assign('$records', op('add', recordOf(local('$first')), EMPTY_RECORDS)),
];

export const FETCH: readonly Wat[] = [
  ['br_if', '$done', ['i32.eqz', left]],
  assign('$index', indexFrom('$first')),
  ['br_if', '$page', op('ge_u', local('$index'), local('$length'))],
  assign('$record', op('add', local('$records'), op('mul', local('$index'), RECORD.bytes))),
  assign('$entry', recorded(RECORD.entry)),
  ['if', '$interpret', entry, ['then', ...ENTER]],
];

export const START: readonly Wat[] = [
  setCell(RECORD.count, op('add', recorded(RECORD.count), 1), record),
  assign('$word', recorded(RECORD.word)),
  assign('$at', pc),
  assign('$pc', op('add', pc, INSTRUCTION_BYTES)),
  assign('$left', op('sub', left, 1)),
];

export const DECODE: readonly Wat[] = [
  assign('$pc', at),
  assign('$at', i32(-1)),
  assign('$left', op('add', left, 1)),
  // The page may only now get records of its own.
  ['br_if', '$page', ['call', '$decode', pc]],
  ['br', '$done'],
];
