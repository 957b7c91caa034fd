/** Runs one function of a MIPS program, as if it had been called. */
import type { Edit } from '../../core/input.ts';
import type { Machine } from '../../core/machine.ts';
import type { TimedInput } from '../../core/timeline.ts';
import type { MipsMachine } from '../../machines/mips/machine.ts';
import { RA } from '../../machines/mips/registers.ts';
import { ProgramError } from '../verdict.ts';
import { JunkRegisters } from './junk-registers.ts';

/** What `Mips` needs of its driver. */
export interface DriverAccess {
  readonly machine: Machine;
  readonly seed: number;
  inputs(): readonly TimedInput[];
  /** Records which unset registers a function's latest call used, to explain a failed check. */
  noteCall(name: string, sentences: string): void;
  trouble(): string | undefined;
  edit(edit: Edit): void;
  /** Runs until `done`, a stop, a wait for typing or a limit. */
  runUntil(done: () => boolean): void;
}

export interface InvokeOptions {
  /** What a message calls this call, such as `sum(1, 2)`. */
  readonly title?: string;
  /** The function may end the program. */
  readonly mayExit?: boolean;
  /** False if it is known to leave nothing in `$v0`. */
  readonly setsV0?: boolean;
  /** Is called when all is set, before the function's first instruction. */
  onEntry?(): void;
}

const WHY_NOT_RETURNED: Readonly<Record<string, string>> = {
  ended: 'The program ended.',
  waiting: 'It is waiting for input.',
};

/** Throws a ProgramError if the function does not return. */
export function invoke(
  machine: MipsMachine,
  driver: DriverAccess,
  { name, address }: { readonly name: string; readonly address: number },
  { title = name, mayExit = false, setsV0 = true, onEntry }: InvokeOptions,
): void {
  const { cpu, memory, image } = machine;
  if (!memory.instructionAt(address)) throw new ProgramError(`There is no code at ${name}.`);
  if (machine.status !== 'running') {
    throw new ProgramError(`${name} cannot be called, as the status is ${machine.status}.`);
  }
  const jump = (pc: number, link: number): void => {
    driver.edit({ type: 'edit', space: 'registers', address: RA, size: 4, value: link | 0 });
    driver.edit({ type: 'edit', space: 'pc', address: 0, size: 4, value: pc | 0 });
  };
  const [from, link] = [cpu.pc, cpu.registers[RA]];
  // No instruction is there, so nothing but a return goes there.
  const back = image.layout.text.end - 4;
  const junk = new JunkRegisters(machine, { seed: driver.seed, inputs: driver.inputs() });
  for (const edit of junk.fill()) driver.edit(edit);
  jump(address, back);
  onEntry?.();
  const unwatch = machine.watch({ stops: new Set([back]), before: () => true });
  const unfollow = junk.follow();
  driver.runUntil(() => cpu.pc === back);
  unfollow();
  unwatch();
  const [trouble, status]: [string | undefined, string] = [driver.trouble(), machine.status];
  const hasExited = mayExit && status === 'ended';
  if (trouble || (cpu.pc !== back && !hasExited)) {
    const reason =
      trouble ??
      WHY_NOT_RETURNED[status] ??
      `It is still running. ${machine.explainLimit().message}`;
    throw new ProgramError(
      `${title} did not return. ${reason} ${junk.explain(name, false)}`.trim(),
    );
  }
  driver.noteCall(name, junk.explain(name, setsV0 && !hasExited));
  for (const edit of junk.clear()) driver.edit(edit);
  jump(from, link);
}
