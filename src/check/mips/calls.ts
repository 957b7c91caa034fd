/** Cases that call one function of a MIPS program. */
import { quote, UsageError } from '../../core/diagnostic.ts';
import type { Choices } from '../../core/settings.ts';
import type { Range } from '../../machines/mips/layout.ts';
import { standalone } from '../cases/groups.ts';
import {
  describeExpected,
  difference,
  type ExpectedText,
  type MatchOptions,
} from '../cases/match.ts';
import { startCase, typeInput } from '../cases/play.ts';
import { listParts, MATCH_OPTIONS } from '../cases/prints.ts';
import { checkExitStatus, judgeRun, RULE_OPTIONS, type RunRules } from '../cases/run-rules.ts';
import { FromSolution } from '../cases/solution.ts';
import {
  blank,
  bufferSize,
  describeValue,
  mismatch,
  type Typed,
  typed,
  type Value,
} from '../cases/values.ts';
import type { Driver, StartOptions } from '../driver.ts';
import { type Check, requireKnown } from '../rubric.ts';
import type { Submission } from '../submission.ts';
import {
  argumentNamed,
  CallFrame,
  floatRegisterNamed,
  isInMemory,
  isRealScalar,
  typedFor,
} from './call-frame.ts';
import { registerNumber } from './index.ts';
import { extentOf, watchStores } from './stray-stores.ts';

export interface CallOptions
  extends Pick<StartOptions, 'set' | 'seed' | 'limits'>,
    MatchOptions,
    RunRules {
  readonly args?: readonly Value[];
  /** Registers, as `$s0`, and labels that are set before the call. */
  readonly given?: Readonly<Record<string, Value>>;
  /** In `$v0`, in `$f0` if it is a real number, or at the address in `$v0` if it is an array or string. */
  readonly returns?: Value | FromSolution;
  /** Registers, labels and arguments, as `arg1`, after the call. */
  readonly expect?: Readonly<Record<string, Value | FromSolution>>;
  readonly input?: string;
  readonly output?: ExpectedText | FromSolution;
  /** The function may end the program, unless it has a register to give back. */
  readonly mayExit?: boolean;
  /** False allows stores only to what is expected, `mayWrite`, and the function's own memory. */
  readonly strayStores?: boolean;
  readonly mayWrite?: readonly string[];
  /** Where arguments on the stack start, from `$sp`. 16 unless given, as in the O32 convention. */
  readonly stackOffset?: number;
}

const OPTIONS = [
  ...['args', 'given', 'returns', 'expect', 'input', 'output', 'mayExit', 'strayStores'],
  ...['mayWrite', 'stackOffset', 'set', 'seed', 'limits', ...MATCH_OPTIONS, ...RULE_OPTIONS],
];

interface Expectation {
  /** A register, an argument or a label. */
  readonly name: string;
  /** For one that comes from the solution, only its type counts. */
  readonly value: Typed;
  readonly isFromSolution: boolean;
}

/** A check that a function, called with these arguments, gives these results. */
export function calls(label: string, options: CallOptions = {}): Check['run'] {
  requireKnown(options, OPTIONS, 'calls');
  const { output, mayWrite = [], stackOffset = 16 } = options;
  const args = (options.args ?? []).map(typed);
  const given = new Map(
    Object.entries(options.given ?? {}).map(([name, value]) => [
      name,
      typedFor(name, typed(value)),
    ]),
  );
  const expectations = expectationsOf(options, args, given);
  const names = [...given.keys(), ...expectations.map(({ name }) => name), ...mayWrite];
  for (const name of names) requirePlace(name, args);
  const givesRegister = expectations.some(({ name }) => name.startsWith('$'));
  const mayExit = (options.mayExit || options.exitStatus !== undefined) && !givesRegister;
  const setsV0 = expectations.some(({ name }) => name === '$v0');
  const described = options.args?.map((arg, i) =>
    bufferSize(arg) === undefined ? describeValue(args[i]) : `${bufferSize(arg)} bytes`,
  );
  const title = `${label}(${described?.join(', ') ?? ''})`;

  const start = (submission: Submission, set?: Choices): Driver =>
    startCase(submission, { ...options, set: { ...options.set, ...set } }, false);
  const call = (run: Driver, onEntry?: (frame: CallFrame) => void): CallFrame => {
    const { mips } = run;
    const frame = new CallFrame(mips);
    typeInput(run, options);
    for (const [name, value] of given) frame.set(name, value);
    frame.pass(args, stackOffset);
    mips.invoke(label, { title, mayExit, setsV0, onEntry: () => onEntry?.(frame) });
    return frame;
  };
  const solve = (solution: Submission): { values: Typed[]; output: string } => {
    const run = start(solution);
    const frame = call(run);
    const values = expectations.map(({ name, value, isFromSolution }) =>
      isFromSolution ? frame.read(name, value) : value,
    );
    return { values, output: run.output };
  };
  const needsSolution =
    output instanceof FromSolution || expectations.some((each) => each.isFromSolution);

  return standalone((submission: Submission) => {
    const solved = needsSolution ? submission.ofSolution(solve) : undefined;
    const values = solved?.values ?? expectations.map(({ value }) => value);
    const text = output instanceof FromSolution ? solved?.output : output;
    const run = start(submission);
    const frame = call(run);
    for (const [i, { name }] of expectations.entries()) {
      const wanted = frame.resolved(values[i]);
      const wrong = mismatch(wanted, frame.read(name, wanted), options.tolerance);
      if (!wrong) continue;
      submission.fail(`After ${title}, expected ${describePlace(name, wanted)} ${wrong}.`);
    }
    const problem = text === undefined ? undefined : difference(text, run.output, options);
    if (problem) {
      const parts = { Expected: describeExpected(text ?? ''), Printed: run.output };
      submission.fail(`${title}: ${problem}`, { text: listParts(parts) });
    }
    const status = checkExitStatus(run, options);
    if (status) submission.fail(`${title}: ${status}`);

    if (options.strayStores === false) {
      const watched = start(submission);
      const { machine } = watched.mips;
      const namesMemory = (name: string): boolean => !name.startsWith('$');
      let stop: (() => string | undefined) | undefined;
      call(watched, (frame) => {
        const rangeOf = (name: string): Range =>
          frame.arguments[argumentNamed(name) ?? -1] ?? extentOf(machine, frame.addressOf(name));
        const results = expectations.flatMap(({ name }, i): Range[] => {
          if (!namesMemory(name)) return [];
          const address = frame.addressOf(name);
          // A buffer may be cleared, or used for working, beyond the result in it.
          const isBuffer = argumentNamed(name) !== undefined || values[i].kind === 'string';
          return [
            isBuffer ? rangeOf(name) : { start: address, end: address + frame.sizeOf(values[i]) },
          ];
        });
        stop = watchStores(machine, {
          frame,
          allowed: [...results, ...mayWrite.map(rangeOf)],
          labels: new Set(names.filter(namesMemory).map((name) => frame.addressOf(name))),
          suppliedFiles: submission.suppliedFiles,
        });
      });
      const stray = stop?.();
      if (stray) submission.fail(`${title} gives the right result. ${stray}`);
    }
    judgeRun(submission, run, options, (set) => start(submission, set), call);
  });
}

function expectationsOf(
  { returns, expect = {}, args: written = [] }: CallOptions,
  args: readonly Typed[],
  given: ReadonlyMap<string, Typed>,
): Expectation[] {
  const expectation = (name: string, value: Value | FromSolution): Expectation => {
    if (!(value instanceof FromSolution)) {
      return { name, value: typedFor(name, typed(value)), isFromSolution: false };
    }
    const index = argumentNamed(name) ?? -1;
    if (bufferSize(written[index]) !== undefined && !value.type) {
      throw new UsageError(`Say what type of result to take from ${name}, such as string.`);
    }
    const before = args[index] ?? (name.startsWith('$') ? undefined : given.get(name));
    const like = value.type ? blank(value.type, value.count) : (before ?? blank('word'));
    return { name, value: typedFor(name, like), isFromSolution: true };
  };
  const others = Object.entries(expect).map(([name, value]) => expectation(name, value));
  if (returns === undefined) return others;
  const result = expectation('$v0', returns);
  return [isRealScalar(result.value) ? { ...result, name: '$f0' } : result, ...others];
}

/** Throws a UsageError unless the name is a register, a label or an argument that lies in memory. */
export function requirePlace(name: string, args: readonly Typed[]): void {
  const index = argumentNamed(name);
  if (name.startsWith('$')) {
    if (floatRegisterNamed(name) === undefined) registerNumber(name);
  } else if (index !== undefined && !(args[index] && isInMemory(args[index]))) {
    throw new UsageError(
      `There is no array, string or space among the arguments as ${quote(name)}.`,
    );
  }
}

function describePlace(name: string, value: Typed): string {
  const index = argumentNamed(name);
  if (index !== undefined) return `argument ${index + 1}`;
  return name.startsWith('$') && isInMemory(value) ? `what ${name} points to` : name;
}
