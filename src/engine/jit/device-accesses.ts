/**
 * Emits the accesses of instructions that are known to reach a device, so that a loop which polls a
 * timer or drives pins stays compiled. `device-calls.ts` has the function that this code calls.
 */
import type { Effect, IntegerType } from '../language.ts';
import { COUNTER, COUNTER_SLOTS, COUNTERS, LEFT, PC, TRANSFER } from '../layout.ts';
import { allEffects, valuesIn } from '../walk.ts';
import {
  assign,
  cell,
  highHalf,
  i32,
  imported,
  local,
  lookUpTlb,
  lowHalf,
  op,
  setCell,
  type Wat,
  widen,
} from '../wat.ts';
import type { Request } from './accesses.ts';
import { DONE_AND_LEAVE, REFUSED } from './device-calls.ts';
import { exitTo, leaveIf } from './frame.ts';
import type { Node } from './regions.ts';

const [left, outcome, slot] = ['$left', '$outcome', '$slot'].map(local);
const RESULT = ['result', 'i32'];
const WORD_LOADS: Partial<Record<string, IntegerType>> = {
  'i32.load': 'i32',
  'i64.load32_u': 'i64',
};

export const DEVICE_IMPORT = imported('device', [
  'func',
  '$device',
  ['param', 'i32', 'i32', 'i32'],
  RESULT,
]);

/**
 * Whether an instruction's access may go straight to a device. The interpreter would repeat the
 * access, so nothing else in the instruction may make the region leave.
 */
export function mayCallDevice({ effects }: Node): boolean {
  const all = allEffects(effects);
  const accesses = [...all, ...valuesIn(effects)].filter((each) => 'size' in each);
  const isPlain = ({ kind }: Effect): boolean => ['set', 'store', 'when'].includes(kind);
  return all.every(isPlain) && accesses.length === 1 && accesses[0].size <= 4;
}

/**
 * A WebAssembly load or store, such as `i32.load`, that serves RAM and devices alike. `ahead` counts
 * the later instructions of the block, which have been taken from the budget already.
 */
export function deviceAccess(
  { at, access, size, base, offset, leaveIf }: Request,
  type: IntegerType,
  ahead: number,
  operator: string,
  ...value: Wat[]
): Wat[] {
  const address = local('$address');
  const low = lowHalf(type, address);
  const isStore = access !== 'load';
  const budget = op('add', left, ahead);
  const call = [
    ...(type === 'i64' ? [leaveIf(highHalf(type, address))] : []),
    ...(isStore ? [[operator, i32(TRANSFER), ...value]] : []),
    setCell(PC, i32(at)),
    setCell(LEFT, budget),
    assign('$outcome', ['call', '$device', low, i32(size), i32(Number(isStore))]),
    leaveIf(op('eq', outcome, REFUSED)),
    assign('$left', op('sub', cell(LEFT), ahead)),
    i32(TRANSFER),
  ];
  const { find, hit, offset: inRam } = lookUpTlb(access, size, type, address);
  const place = ['if', RESULT, hit, ['then', inRam], ['else', ...call]];
  const move = [...find, [operator, place, ...value]];
  const loaded = WORD_LOADS[operator];
  return [
    assign('$address', [`${type}.add`, base, [`${type}.const`, String(offset)]]),
    ...(loaded ? readCounterOr(move, loaded, type, budget) : move),
  ];
}

/**
 * Emitted after an instruction with a `deviceAccess`: leaves the region if the device call asked
 * to.
 */
export function afterDeviceAccess(next: number, ahead: number): Wat {
  return leaveIf(op('eq', outcome, DONE_AND_LEAVE), exitTo(next, ahead));
}

/** Works a free-running counter out from the budget, if this burst has read it before. */
function readCounterOr(load: Wat[], loaded: IntegerType, type: IntegerType, budget: Wat): Wat[] {
  const address = local('$address');
  const float = (part: number): Wat => ['f64.load', `offset=${COUNTERS + part}`, slot];
  const ticks = ['f64.sub', float(COUNTER.ticksAtEnd), ['f64.convert_i32_s', budget]];
  const count = ['i64.trunc_sat_f64_s', ['f64.div', ticks, float(COUNTER.ticksPerCount)]];
  const index = op('and', op('shr_u', lowHalf(type, address), 2), COUNTER_SLOTS - 1);
  const isKnown = [`${type}.eq`, address, widen(type, cell(COUNTERS + COUNTER.address, slot))];
  const word = widen(loaded, lowHalf('i64', count));
  return [
    assign('$slot', op('mul', index, COUNTER.bytes)),
    ['if', ['result', loaded], isKnown, ['then', word], ['else', ...load]],
  ];
}
