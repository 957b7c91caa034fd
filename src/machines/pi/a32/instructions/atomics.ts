/** Swaps, and exclusive loads and stores. With one core, only the program itself can clear the monitor. */
import { add, either, eq, load, not, set, store } from '../../../../engine/index.ts';
import { line } from '../../arm/encoding.ts';
import { MONITOR, NAMES, r } from '../registers.ts';
import { ADDRESS, isPairAt, LOADED, loadAt, placeOf, type TransferSize } from './access.ts';
import { names, row } from './row.ts';

/** By `size`: the suffix, and the size of each register's access. */
const EXCLUSIVES: readonly (readonly [string, readonly TransferSize[]])[] = [
  ['', [4]],
  ['d', [4, 4]],
  ['b', [1]],
  ['h', [2]],
];

const namesFrom = (first: number, sizes: readonly TransferSize[]): string =>
  names(...sizes.map((_, i) => first + i));

export const ATOMICS = [
  row('00010 B 00 Rn Rt (0000) 1001 Rm', ({ B, version }, { Rn, Rt, Rm }) => ({
    text: (o) => line(B ? 'swpb' : 'swp', names(o.Rt, o.Rm), `[${NAMES[o.Rn]}]`),
    effects: [
      set(LOADED, loadAt(version, r(Rn), 0, B ? 1 : 4)),
      store(B ? 1 : 4, placeOf(version, r(Rn), 0, B ? 1 : 4), r(Rm)),
      set(r(Rt), LOADED),
    ],
  })),

  row('00011 size:2 1 Rn Rt 1111 1001 (1111)', ({ size }, { Rn, Rt }) => {
    const [suffix, sizes] = EXCLUSIVES[size];
    return {
      accepts: (word) => sizes.length === 1 || isPairAt(word, 12),
      text: (o) => line(`ldrex${suffix}`, namesFrom(o.Rt, sizes), `[${NAMES[o.Rn]}]`),
      effects: [
        set(ADDRESS, r(Rn)),
        ...sizes.map((bytes, i) => set(r(add(Rt, i)), load('i32', bytes, add(ADDRESS, 4 * i)))),
        set(MONITOR, not(ADDRESS)),
      ],
    };
  }),

  row('00011 size:2 0 Rn Rd 1111 1001 Rt', ({ size }, { Rn, Rd, Rt }) => {
    const [suffix, sizes] = EXCLUSIVES[size];
    const stores = sizes.map((bytes, i) => store(bytes, add(r(Rn), 4 * i), r(add(Rt, i))));
    return {
      accepts: (word) => sizes.length === 1 || isPairAt(word, 0),
      text: (o) => line(`strex${suffix}`, names(o.Rd), namesFrom(o.Rt, sizes), `[${NAMES[o.Rn]}]`),
      effects: [
        either(eq(MONITOR, not(r(Rn))), [...stores, set(r(Rd), 0)], [set(r(Rd), 1)]),
        set(MONITOR, 0),
      ],
    };
  }),
];
