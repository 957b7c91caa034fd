import { quote } from '../../../core/diagnostic.ts';
import { hex } from '../layout.ts';
import {
  argument,
  type Caller,
  doubleArgument,
  doubleResult,
  eachPiece,
  floatArgument,
  floatResult,
  refuse,
  result,
  type Service,
  service,
  storeLine,
} from './caller.ts';
import { DOUBLE, FLOAT, formatReal, parseInteger, parseReal } from './java-numbers.ts';

function printing(
  number: number,
  name: string,
  help: string,
  text: (c: Caller) => string,
): Service {
  return service(number, name, help, (caller) => caller.bus.print(text(caller)));
}

function outOfInput(caller: Caller): never {
  const advice = {
    message: 'The program asked for more input, but the input has ended.',
    remedy: 'Give it one line for each value that it reads.',
  };
  return refuse(caller, 'end of input', advice, 'fatal');
}

function readLine(caller: Caller): string {
  return caller.system.typed.line() ?? outOfInput(caller);
}

function readNumber(caller: Caller, kind: 'integer' | 'float' | 'double'): number {
  const line = readLine(caller);
  const whole = kind === 'integer';
  const value = whole ? parseInteger(line.trim()) : parseReal(line);
  if (value !== undefined) return value;
  const wanted = whole ? 'a whole number' : 'a number';
  const form = whole ? 'in decimal, from -2147483648 to 2147483647' : 'such as 2.5 or -1e3';
  return refuse(caller, `invalid ${kind} input`, {
    message: `The program asked for ${wanted}, but the line typed was ${quote(line)}.`,
    remedy: `Type one number on each line, ${form}.`,
  });
}

/** MARS's window takes one key. Its command line takes a line, which must hold one. */
function readCharacter(caller: Caller): void {
  const { outside, dialect, system } = caller;
  const line = outside ? system.typed.line() : system.typed.keyOrLine();
  if (line) result(caller, line.charCodeAt(0));
  else if (dialect.localLabels) caller.exit(0);
  else if (line === null) outOfInput(caller);
  else {
    refuse(caller, 'invalid char input', {
      message: 'The program asked for a character, but the line typed was empty.',
      remedy: 'Put each character on a line of its own.',
    });
  }
}

// biome-ignore format: a table reads best with a row to a few lines
export const CONSOLE_CALLS: readonly Service[] = [
  printing(1, 'print integer', 'Prints $a0 in decimal.', (caller) => String(argument(caller, 0))),
  printing(2, 'print float', 'Prints the float in $f12.',
    (caller) => formatReal(floatArgument(caller), FLOAT)),
  printing(3, 'print double', 'Prints the double in $f12 and $f13.',
    (caller) => formatReal(doubleArgument(caller), DOUBLE)),
  service(4, 'print string', 'Prints the bytes from the address in $a0 up to a zero.',
    (caller) => eachPiece(caller, argument(caller, 0), caller.bus.print)),
  printing(11, 'print character', 'Prints the low byte of $a0 as a character.',
    (caller) => String.fromCharCode(argument(caller, 0) & 0xff)),
  printing(34, 'print hexadecimal', 'Prints $a0 as 0x and 8 digits.',
    (caller) => hex(argument(caller, 0))),
  printing(35, 'print binary', 'Prints the 32 bits of $a0.',
    (caller) => (argument(caller, 0) >>> 0).toString(2).padStart(32, '0')),
  printing(36, 'print unsigned', 'Prints $a0 in decimal, as unsigned.',
    (caller) => String(argument(caller, 0) >>> 0)),

  service(5, 'read integer', 'Reads a line that holds a whole number into $v0.',
    (caller) => result(caller, readNumber(caller, 'integer'))),
  service(6, 'read float', 'Reads a line that holds a number into $f0.',
    (caller) => floatResult(caller, readNumber(caller, 'float'))),
  service(7, 'read double', 'Reads a line that holds a number into $f0 and $f1.',
    (caller) => doubleResult(caller, readNumber(caller, 'double'))),
  service(8, 'read string',
    'Reads a line into the $a1 bytes at $a0, with its newline if that fits, and then a zero.',
    (caller) => storeLine(caller, argument(caller, 0), argument(caller, 1), readLine(caller))),
  service(12, 'read character', 'Reads a character into $v0.', readCharacter),
];
