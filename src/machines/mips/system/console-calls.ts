import { quote } from '../../../core/diagnostic.ts';
import { hex } from '../layout.ts';
import {
  argument,
  doubleArgument,
  doubleResult,
  floatArgument,
  floatResult,
  raiseException,
  readStringInChunks,
  type Service,
  type SyscallContext,
  service,
  setV0,
  storeLine,
} from './context.ts';
import { DOUBLE, FLOAT, formatReal, parseInteger, parseReal } from './java-numbers.ts';

function printing(
  number: number,
  name: string,
  help: string,
  text: (c: SyscallContext) => string,
): Service {
  return service(number, name, help, (context) => context.bus.print(text(context)));
}

function outOfInput(context: SyscallContext): never {
  const advice = {
    message: 'The program asked for more input, but the input has ended.',
    remedy: 'Give it one line for each value that it reads.',
  };
  return raiseException(context, 'end of input', advice, 'fatal');
}

function readLine(context: SyscallContext): string {
  return context.system.typed.line() ?? outOfInput(context);
}

function readNumber(context: SyscallContext, kind: 'integer' | 'float' | 'double'): number {
  const line = readLine(context);
  const whole = kind === 'integer';
  const value = whole ? parseInteger(line.trim()) : parseReal(line);
  if (value !== undefined) return value;
  const wanted = whole ? 'a whole number' : 'a number';
  const form = whole ? 'in decimal, from -2147483648 to 2147483647' : 'such as 2.5 or -1e3';
  return raiseException(context, `invalid ${kind} input`, {
    message: `The program asked for ${wanted}, but the line typed was ${quote(line)}.`,
    remedy: `Type one number on each line, ${form}.`,
  });
}

/** MARS's window takes one key. Its command line takes a line, which must hold one. */
function readCharacter(context: SyscallContext): void {
  const { outside, dialect, system } = context;
  const line = outside ? system.typed.line() : system.typed.keyOrLine();
  if (line) setV0(context, line.charCodeAt(0));
  else if (dialect.localLabels) context.exit(0);
  else if (line === null) outOfInput(context);
  else {
    raiseException(context, 'invalid char input', {
      message: 'The program asked for a character, but the line typed was empty.',
      remedy: 'Put each character on a line of its own.',
    });
  }
}

// biome-ignore format: a table reads best with a row to a few lines
export const CONSOLE_CALLS: readonly Service[] = [
  printing(1, 'print integer', 'Prints $a0 in decimal.', (context) => String(argument(context, 0))),
  printing(2, 'print float', 'Prints the float in $f12.',
    (context) => formatReal(floatArgument(context), FLOAT)),
  printing(3, 'print double', 'Prints the double in $f12 and $f13.',
    (context) => formatReal(doubleArgument(context), DOUBLE)),
  service(4, 'print string', 'Prints the bytes from the address in $a0 up to a zero.',
    (context) => readStringInChunks(context, argument(context, 0), context.bus.print)),
  printing(11, 'print character', 'Prints the low byte of $a0 as a character.',
    (context) => String.fromCharCode(argument(context, 0) & 0xff)),
  printing(34, 'print hexadecimal', 'Prints $a0 as 0x and 8 digits.',
    (context) => hex(argument(context, 0))),
  printing(35, 'print binary', 'Prints the 32 bits of $a0.',
    (context) => (argument(context, 0) >>> 0).toString(2).padStart(32, '0')),
  printing(36, 'print unsigned', 'Prints $a0 in decimal, as unsigned.',
    (context) => String(argument(context, 0) >>> 0)),

  service(5, 'read integer', 'Reads a line that holds a whole number into $v0.',
    (context) => setV0(context, readNumber(context, 'integer'))),
  service(6, 'read float', 'Reads a line that holds a number into $f0.',
    (context) => floatResult(context, readNumber(context, 'float'))),
  service(7, 'read double', 'Reads a line that holds a number into $f0 and $f1.',
    (context) => doubleResult(context, readNumber(context, 'double'))),
  service(8, 'read string',
    'Reads a line into the $a1 bytes at $a0, with its newline if that fits, and then a zero.',
    (context) => storeLine(context, argument(context, 0), argument(context, 1), readLine(context))),
  service(12, 'read character', 'Reads a character into $v0.', readCharacter),
];
