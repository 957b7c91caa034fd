/** MARS's dialogs, held in the console: a line for the message and a line for the answer. */
import {
  argument,
  doubleArgument,
  doubleResult,
  floatArgument,
  floatResult,
  loadString,
  type Service,
  type SyscallContext,
  service,
  setResult,
  storeLine,
} from './context.ts';
import { DOUBLE, FLOAT, formatReal, parseInteger, parseReal } from './java-numbers.ts';

const OUTCOME = { good: 0, unreadable: -1, cancelled: -2, empty: -3, cut: -4 };
const OUTCOME_HELP = '$a1 = 0, or -1 for no number, -2 if cancelled, -3 if empty.';
const CHOICES = [/^y(es)?$/i, /^no?$/i, /^c(ancel)?$/i];
const CLOSED = -1;

function message(context: SyscallContext): string {
  return loadString(context, argument(context, 0));
}

function show(context: SyscallContext, text: string): void {
  context.bus.print(text.endsWith('\n') ? text : `${text}\n`);
}

/** The end of input cancels the dialog, and gives null. */
function ask(context: SyscallContext, hint = ''): string | null {
  const { system } = context;
  if (!system.asked) show(context, message(context) + hint);
  system.asked = true;
  const line = system.typed.line();
  system.asked = false;
  return line;
}

function outcomeOf(line: string | null, otherwise: number): number {
  if (line === null) return OUTCOME.cancelled;
  return line === '' ? OUTCOME.empty : otherwise;
}

function askNumber(
  parse: (line: string) => number | undefined,
  give: (context: SyscallContext, value: number) => void,
): Service['run'] {
  return (context) => {
    const line = ask(context);
    const value = parse(line ?? '');
    give(context, value ?? 0);
    setResult(context, 1, outcomeOf(line, value === undefined ? OUTCOME.unreadable : OUTCOME.good));
  };
}

function askString(context: SyscallContext): void {
  const line = ask(context);
  const size = argument(context, 2);
  if (line) storeLine(context, argument(context, 1), size, line);
  setResult(context, 1, outcomeOf(line, line && line.length >= size ? OUTCOME.cut : OUTCOME.good));
}

function confirm(context: SyscallContext): void {
  const line = ask(context, ' (yes, no or cancel)')?.trim() ?? '';
  const choice = CHOICES.findIndex((pattern) => pattern.test(line));
  setResult(context, 0, choice < 0 ? CLOSED : choice);
}

function showing(
  number: number,
  name: string,
  what: string,
  more: (c: SyscallContext) => string,
): Service {
  const help = `Shows the string at $a0${what}.`;
  return service(number, name, help, (context) => show(context, message(context) + more(context)));
}

// biome-ignore format: a table reads best with a row to a few lines
export const DIALOG_CALLS: readonly Service[] = [
  service(50, 'confirm dialog',
    'Asks the question at $a0. $a0 = 0 for yes, 1 for no or 2 for cancel.', confirm),
  service(51, 'integer dialog', `Asks the question at $a0. $a0 = the integer. ${OUTCOME_HELP}`,
    askNumber(parseInteger, (context, value) => setResult(context, 0, value))),
  service(52, 'float dialog', `Asks the question at $a0. $f0 = the float. ${OUTCOME_HELP}`,
    askNumber(parseReal, floatResult)),
  service(53, 'double dialog', `Asks the question at $a0. $f0 = the double. ${OUTCOME_HELP}`,
    askNumber(parseReal, doubleResult)),
  service(54, 'string dialog',
    'Asks the question at $a0, for the $a2 bytes at $a1. $a1 = 0, -2 if cancelled, -3 if empty ' +
      'or -4 if cut short.',
    askString),
  showing(55, 'message dialog', '', () => ''),
  showing(56, 'message and integer', ', then $a1', (context) => String(argument(context, 1))),
  showing(57, 'message and float', ', then the float in $f12',
    (context) => formatReal(floatArgument(context), FLOAT)),
  showing(58, 'message and double', ', then the double in $f12',
    (context) => formatReal(doubleArgument(context), DOUBLE)),
  showing(59, 'message and string', ', then the string at $a1',
    (context) => loadString(context, argument(context, 1))),
];
