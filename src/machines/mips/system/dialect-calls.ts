/** The system calls that SPIM, mipsy and Saturn carry out in their own ways. */

import { fromByteString } from '../../../core/byte-string.ts';
import { msToTicks } from '../../../core/machine.ts';
import type { Dialect } from '../dialect.ts';
import { formatFixed, formatGeneral, leadingInteger, leadingReal } from './c-numbers.ts';
import {
  argument,
  doubleArgument,
  doubleResult,
  floatArgument,
  floatResult,
  readStringInChunks,
  type Service,
  type SyscallContext,
  setV0,
  storeBytes,
} from './context.ts';
import { open } from './file-calls.ts';

/** By number: what the call does, and its help where MARS's would be wrong. */
type Overrides = Record<number, [run: Service['run'], help?: string]>;

const NEWLINE = 10;
const SATURN_PRINT_MS = 5;
const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });
const UNFINISHED_CHARACTER = /(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})$/;

/** Prints bytes as a UTF-8 terminal shows them, even when a character comes a byte at a time. */
function printBytes({ system, bus }: SyscallContext, piece: string): void {
  const bytes = system.partialCharacter + piece;
  system.partialCharacter = UNFINISHED_CHARACTER.exec(bytes.slice(-3))?.[0] ?? '';
  bus.print(
    UTF8.decode(fromByteString(bytes.slice(0, bytes.length - system.partialCharacter.length))),
  );
}

function printString(context: SyscallContext): void {
  readStringInChunks(context, argument(context, 0), (piece) => printBytes(context, piece));
}

/** A line with its newline, or its first `most` bytes. */
function takeLine({ system }: SyscallContext, most: number): string {
  return system.typed.scan(new RegExp(`^(?:[^\\n]{${most}}|[^\\n]*\\n?)`), /\n/);
}

/** Call 8. `take` is given the room that there is for text. */
function readString(context: SyscallContext, take: (room: number) => string): void {
  const room = argument(context, 1) - 1;
  if (room < 0) return;
  const text = take(room).slice(0, room);
  storeBytes(context, argument(context, 0), fromByteString(`${text}\0`));
}

function readByte(context: SyscallContext, atEnd: number): void {
  setV0(context, context.system.typed.bytes(1)[0] ?? atEnd);
}

/** Call 13 takes the flags of C's `open`, where appending is 0x400 on Linux and 8 elsewhere. */
function openWithFlags(context: SyscallContext): void {
  const flags = argument(context, 1);
  open(context, (flags & 3) === 0 ? 0 : flags & 0x408 ? 9 : 1);
}

const ANY_LINE = 2 ** 30;
const LEADING = 'Reads a line, and puts the number at its start, or else 0, in';
const REST_IS_KEPT = 'What does not fit is left for the next read.';

// biome-ignore format: a table reads best with a row to a few lines
const SPIM: Overrides = {
  2: [(context) => context.bus.print(formatFixed(floatArgument(context)))],
  3: [(context) => context.bus.print(formatGeneral(doubleArgument(context)))],
  4: [printString],
  5: [(context) => setV0(context, leadingInteger(takeLine(context, ANY_LINE))), `${LEADING} $v0.`],
  6: [(context) => floatResult(context, leadingReal(takeLine(context, ANY_LINE))), `${LEADING} $f0.`],
  7: [(context) => doubleResult(context, leadingReal(takeLine(context, ANY_LINE))), `${LEADING} $f0 and $f1.`],
  8: [(context) => readString(context, (room) => takeLine(context, room)),
    `Reads a line and its newline into the $a1 bytes at $a0. ${REST_IS_KEPT}`],
  11: [(context) => printBytes(context, String.fromCharCode(argument(context, 0) & 0xff))],
  12: [(context) => readByte(context, NEWLINE), 'Reads one byte into $v0, even a newline.'],
  13: [openWithFlags, "Opens the file named at $a0, with the flags of C's open in $a1. $v0 = its descriptor, or -1."],
};

/** Reads words until `parse` gives a number, and prints each complaint. The end of input gives 0. */
function readWord(
  context: SyscallContext,
  ready: RegExp,
  parse: (word: string) => number | string,
): void {
  for (;;) {
    const word = context.system.typed.scan(/^[ \t\n]*[^ \t\n]*[ \t\n]?/, ready);
    const value = /[^ \t\n]/.test(word) ? parse(UTF8.decode(fromByteString(word)).trim()) : 0;
    if (typeof value === 'number') {
      setV0(context, value);
      return;
    }
    context.bus.print(value);
  }
}

const badInput = (expected: string): string =>
  `[mipsy] bad input (expected ${expected}), try again: `;

function parseMipsyInteger(word: string): number | string {
  if (!/^[+-]?\d{1,38}$/.test(word)) return badInput('int');
  const truncated = Number(BigInt.asIntN(32, BigInt(word)));
  if (truncated === Number(word)) return truncated;
  return (
    '[mipsy] bad input (too big to fit in 32 bits)\n' +
    `[mipsy] if you want the value to be truncated to 32 bits, try ${truncated}\n[mipsy] try again: `
  );
}

// biome-ignore format: a table reads best with a row to a few lines
const MIPSY: Overrides = {
  4: [printString],
  5: [(context) => readWord(context, /[^ \t\n][ \t\n]/, parseMipsyInteger),
    'Reads the next word, which must be a whole number, into $v0.'],
  8: [(context) => readString(context, () => takeLine(context, ANY_LINE))],
  // A key that is struck comes with no newline after it.
  12: [(context) => readWord(context, /[^ \t\n]/, (word) => word.length === 1 ? word.charCodeAt(0) & 0xff : badInput('character')),
    'Reads the next word, which must be one character, into $v0. It skips spaces and newlines.'],
};

function saturnCalls(stock: ReadonlyMap<number, Service>): Overrides {
  const slowly =
    (print: Service['run']): Service['run'] =>
    (context) => {
      print(context);
      context.bus.waitUntil(context.bus.now + msToTicks(context.bus, SATURN_PRINT_MS));
    };
  const inBase = (radix: number): Service['run'] =>
    slowly((context) => context.bus.print((argument(context, 0) >>> 0).toString(radix)));
  const prints = [1, 4, 11, 36].map((number) => [
    number,
    [slowly((context) => stock.get(number)?.run(context))],
  ]);
  // biome-ignore format: a table reads best with a row to a few lines
  return {
    ...Object.fromEntries(prints),
    5: [(context) => setV0(context, leadingInteger(context.system.typed.scan(/^\s*[+-]?\d*/, /\S[^\n]*\n/))),
      'Reads a whole number into $v0, and leaves the rest of the line for the next read.'],
    8: [(context) => readString(context, (room) => takeLine(context, room).replace('\n', '')),
      `Reads a line, without its newline, into the $a1 bytes at $a0. ${REST_IS_KEPT}`],
    12: [(context) => readByte(context, 0), 'Reads one byte into $v0, even a newline.'],
    34: [inBase(16), 'Prints $a0 in hexadecimal, with no 0x or padding.'],
    35: [inBase(2), 'Prints $a0 in binary, with no padding.'],
  } as Overrides;
}

/** The services of a dialect that take the place of those in `stock`. */
export function dialectCalls(dialect: Dialect, stock: ReadonlyMap<number, Service>): Service[] {
  const overrides: Overrides = { mars: {}, spim: SPIM, mipsy: MIPSY, saturn: saturnCalls(stock) }[
    dialect.console
  ];
  return [...stock.values()].flatMap((each) => {
    if (!(each.number in overrides)) return [];
    const [run, help = each.help] = overrides[each.number];
    return [{ ...each, run, help }];
  });
}
