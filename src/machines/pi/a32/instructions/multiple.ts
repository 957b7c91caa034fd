/** Loads and stores of a list of registers, and of an exception's return address and status. */
import {
  add,
  and,
  call,
  computed,
  type Effect,
  either,
  eq,
  load,
  type Operand,
  resume,
  set,
  shrU,
  store,
  sub,
  temporary,
  when,
} from '../../../../engine/index.ts';
import { line, type Numbers } from '../../arm/encoding.ts';
import { exchange, LINK, NAMES, PC, r, read, SP, TARGET, type Word } from '../registers.ts';
import { ADDRESS, LOADED, placeOf } from './access.ts';
import { row, unconditional } from './row.ts';

const base = temporary('i32', 'base');
const listed = (list: number): string[] => NAMES.filter((_, i) => list & (1 << i));
const listBytes = computed('i32', (word) => 4 * listed(word).length);

/** Whether the address is decremented or incremented, after or before each word. */
const directionText = ({ P, U }: Numbers): string => 'di'[U] + 'ab'[P];

/** Sets `ADDRESS` to the lowest word of a block, which is where its first register goes. */
function startOf({ P, U, version }: Numbers, bytes: Operand): Effect {
  const lowest = add(U ? base : sub(base, bytes), P === U ? 4 : 0);
  return set(ADDRESS, placeOf(version, lowest));
}

const endOf = ({ U }: Numbers, bytes: Operand): Word => (U ? add : sub)(base, bytes);
const nextWord = load('i32', 4, ADDRESS);
const advance = set(ADDRESS, add(ADDRESS, 4));

/** Moves each listed register but the pc. */
function eachListed(list: Word, move: (index: number) => Effect[]): Effect[] {
  return NAMES.slice(0, PC).map((_, i) => when(and(list, 1 << i), ...move(i), advance));
}

/**
 * With `S`, a list with no pc to load is of user mode's registers. One with a pc restores the status.
 * A listed base is written last, so that an abort leaves it as it was. It is not written back.
 */
function loads({ S, hasPc }: Numbers, list: Word, Rn: Word, writeBack: Effect[]): Effect[] {
  const write = (register: Word | number, value: Word): Effect =>
    S && !hasPc ? call('writeUser', [register, value]) : set(r(register), value);
  return [
    ...eachListed(list, (i) => [either(eq(Rn, i), [set(LOADED, nextWord)], [write(i, nextWord)])]),
    ...(hasPc ? [set(TARGET, nextWord)] : []),
    either(and(shrU(list, Rn), 1), [write(Rn, LOADED)], writeBack),
  ];
}

function stores({ S, hasPc }: Numbers, list: Word): Effect[] {
  const ofUser = (i: number): Effect[] => [
    call('readUser', [i], LOADED),
    store(4, ADDRESS, LOADED),
  ];
  const ofMode = (i: number): Effect[] => [store(4, ADDRESS, r(i))];
  return [
    ...eachListed(list, S ? ofUser : ofMode),
    ...(hasPc ? [store(4, ADDRESS, read(PC))] : []),
  ];
}

function multipleText(o: Numbers): string {
  const registers = listed((o.hasPc << PC) | o.list);
  const name = (o.L ? 'ldm' : 'stm') + directionText(o).replace('ia', '');
  const list = `{${registers.join(', ')}}`;
  const stack = o.Rn === SP && o.W && !o.S && { stmdb: 'push', ldm: 'pop' }[name];
  if (stack) return line(stack, list);
  return line(name, NAMES[o.Rn] + (o.W ? '!' : ''), list + (o.S ? ' ^' : ''));
}

export const MULTIPLE = [
  row('100 P U S W L Rn hasPc #list:15', (selectors, { Rn, list }) => {
    const { S, W, L, hasPc } = selectors;
    const writeBack = W ? [set(r(Rn), endOf(selectors, listBytes))] : [];
    const leave = S ? [call('restoreStatus'), resume(and(TARGET, ~3))] : exchange();
    return {
      accepts: (word) => (word & 0xffff) !== 0,
      text: multipleText,
      effects: [
        set(base, r(Rn)),
        startOf(selectors, listBytes),
        ...(L ? loads(selectors, list, Rn, writeBack) : [...stores(selectors, list), ...writeBack]),
        ...(L && hasPc ? leave : []),
      ],
    };
  }),

  unconditional('1111100 P U 1 W 0 (1101) (00000101000) #mode:5', (selectors, { mode }) => ({
    text: (o) => line(`srs${directionText(o)}`, o.W ? 'sp!' : 'sp', `#${o.mode}`),
    effects: [
      call('readStack', [mode], base),
      call('readSpsr', [], LOADED),
      startOf(selectors, 8),
      store(4, ADDRESS, r(LINK)),
      store(4, add(ADDRESS, 4), LOADED),
      ...(selectors.W ? [call('writeStack', [mode, endOf(selectors, 8)])] : []),
    ],
  })),

  unconditional('1111100 P U 0 W 1 Rn (0000101000000000)', (selectors, { Rn }) => ({
    text: (o) => line(`rfe${directionText(o)}`, NAMES[o.Rn] + (o.W ? '!' : '')),
    effects: [
      set(base, r(Rn)),
      startOf(selectors, 8),
      set(TARGET, nextWord),
      set(LOADED, load('i32', 4, add(ADDRESS, 4))),
      ...(selectors.W ? [set(r(Rn), endOf(selectors, 8))] : []),
      call('returnTo', [LOADED]),
      resume(and(TARGET, ~3)),
    ],
  })),
];
