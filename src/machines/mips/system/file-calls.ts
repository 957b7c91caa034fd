import { quote } from '../../../core/diagnostic.ts';
import { decodeText } from '../../../core/files.ts';
import {
  argument,
  loadBytes,
  loadString,
  raiseException,
  type Service,
  type SyscallContext,
  service,
  setV0,
  storeBytes,
} from './context.ts';
import { MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES, type OpenProblem } from './files.ts';

const FAILED = -1;
const LONGEST_NAME = 1024;

const PROBLEMS: Readonly<Record<OpenProblem, [reason: string, remedy: string]>> = {
  missing: [
    'there is no such file within its reach',
    "Put the file in the program's folder, and write its path from there.",
  ],
  refused: [
    'a program may write only ordinary files in its own folder',
    'Use a plain name, such as "scores.txt". A name from call 8 needs its newline removed.',
  ],
  mode: ['$a1 holds no mode', 'Set $a1 to 0 to read, 1 to write or 9 to append.'],
  inUse: ['it is open already', 'Close it first, with call 16.'],
  failedBefore: [
    'MARS keeps a name in use once it has failed to open',
    'Make sure that the file exists before reading it, as by first opening it to append.',
  ],
  tooMany: ['too many files are open', 'Close each file with call 16 when you are done with it.'],
};

function checkLimit(context: SyscallContext): void {
  if (!context.system.files.overLimit) return;
  const megabytes = MAX_WRITTEN_BYTES / 2 ** 20;
  context.overLimit({
    message: `The program wrote more than the limit of ${megabytes} MiB in ${MAX_WRITTEN_FILES} files.`,
    remedy: 'Check that the loop around this call ends.',
  });
}

/** `mode` is one of MARS's: 0 to read, 1 to write or 9 to append. */
export function open(context: SyscallContext, mode = argument(context, 1)): void {
  const name = loadString(context, argument(context, 0)).slice(0, LONGEST_NAME);
  const opened = context.system.files.openFile(name, mode);
  setV0(context, typeof opened === 'string' ? FAILED : opened.descriptor);
  if (typeof opened === 'string') {
    const [reason, remedy] = PROBLEMS[opened];
    context.bus.warn(`The program could not open ${quote(name)}: ${reason}.`, remedy);
  } else if (opened.guess !== undefined) warnOfGuess(context, name, opened.guess);
  checkLimit(context);
}

function warnOfGuess({ system, bus }: SyscallContext, name: string, path: string): void {
  if (!system.guessed.isFirst(name)) return;
  const more = system.guessed.isFull ? ' Further guesses are not listed.' : '';
  bus.warn(
    `Took ${quote(name)} to mean ${quote(path)}.${more}`,
    "Write the path from the program's folder, in the exact letter case.",
  );
}

function count(context: SyscallContext): number {
  const bytes = argument(context, 2);
  if (bytes >= 0) return bytes;
  const advice = {
    message: `The number of bytes in $a2 is ${bytes}, which is negative.`,
    remedy: 'A call that fails gives -1, so check its result before using that as a length.',
  };
  return raiseException(context, 'negative length', advice, 'fatal');
}

function read(context: SyscallContext): void {
  const { typed, files } = context.system;
  const descriptor = argument(context, 0);
  const bytes =
    descriptor === 0 ? typed.bytes(count(context)) : files.read(descriptor, count(context));
  if (bytes) storeBytes(context, argument(context, 1), bytes);
  setV0(context, bytes?.length ?? FAILED);
}

function write(context: SyscallContext): void {
  const descriptor = argument(context, 0);
  const length = count(context);
  const bytes = loadBytes(context, argument(context, 1), length);
  const isConsole = descriptor === 1 || descriptor === 2;
  if (isConsole && context.outside) context.outside.write(descriptor, bytes);
  else if (isConsole) context.bus.print(decodeText(bytes));
  setV0(context, isConsole || context.system.files.write(descriptor, bytes) ? length : FAILED);
  checkLimit(context);
}

// biome-ignore format: a table reads best with a row to a few lines
export const FILE_CALLS: readonly Service[] = [
  service(13, 'open file',
    'Opens the file named at $a0, to read ($a1 = 0), write (1) or append (9). ' +
      '$v0 = its descriptor, or -1.',
    open),
  service(14, 'read from file',
    'Reads up to $a2 bytes from descriptor $a0 to the address in $a1. ' +
      '$v0 = how many, 0 at the end, or -1.',
    read),
  service(15, 'write to file',
    'Writes $a2 bytes from the address in $a1 to descriptor $a0. $v0 = how many, or -1.', write),
  service(16, 'close file', 'Closes descriptor $a0.',
    (context) => context.system.files.close(argument(context, 0))),
];
