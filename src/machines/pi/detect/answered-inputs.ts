/**
 * Finds the inputs that a program answers. At a moment when it polls, each input is tried in turn.
 * One that leads to instructions which few others lead to is one that the program knows.
 */
import { hasStopped } from '../../../core/machine.ts';
import { GPEDS0, GPLEV0 } from '../../../devices/pi/gpio.ts';
import { MU_IIR, MU_LSR, MU_STAT } from '../../../devices/pi/mini-uart.ts';
import { FR } from '../../../devices/pi/pl011.ts';
import { OFFSETS } from '../board/memory-map.ts';
import type { PiMachine } from '../machine.ts';

export const HEADER_PINS = Array.from({ length: 28 }, (_, pin) => pin);

/** What a program polls, as offsets from the peripheral base. */
export const PIN_REGISTERS = [GPLEV0, GPEDS0].map((offset) => OFFSETS.gpio + offset);
export const UART_REGISTERS = [
  ...[MU_LSR, MU_STAT, MU_IIR].map((offset) => OFFSETS.miniUart + offset),
  OFFSETS.pl011 + FR,
];

/** How far each input is followed. Only the first half counts for it, as paths differ in length. */
const STEPS = 400;
/** A letter, its capital and another key for the same job may share their code. */
const MOST_SHARING = 3;
const TO_NEXT_POLLS: Budget = { seconds: 5, instructions: 30_000_000 };
const SLICE_TICKS = 2_000_000;

export interface Budget {
  readonly seconds: number;
  /** Skipped instructions are free. */
  readonly instructions: number;
}

export function runWithin(machine: PiMachine, budget: Budget, isDone = (): boolean => false): void {
  const work = (): number => {
    const { interpreted, compiled } = machine.cpu.engine.effort;
    return interpreted + compiled;
  };
  const end = machine.now + budget.seconds * machine.ticksPerSecond;
  const mostWork = work() + budget.instructions;
  while (!hasStopped(machine) && !isDone() && machine.now < end && work() < mostWork) {
    machine.run(machine.now + SLICE_TICKS);
  }
}

/** The ticks of the next reads of these registers. The machine is left as it was. */
export function nextPolls(machine: PiMachine, offsets: readonly number[], count: number): number[] {
  const { peripheralBase } = machine.wiring.model;
  const [start, ticks] = [machine.save(), [] as number[]];
  const unwatch = machine.watch({
    ranges: offsets.map((at) => ({ start: peripheralBase + at, end: peripheralBase + at + 4 })),
    load: () => ticks.push(machine.now) >= count,
  });
  runWithin(machine, TO_NEXT_POLLS, () => ticks.length >= count);
  unwatch();
  machine.restore(start);
  return ticks;
}

/**
 * For each input that the program answers, in order: how many instructions it reaches that few
 * others do.
 */
export function answeredInputs(
  machine: PiMachine,
  polls: readonly number[],
  inputs: readonly number[],
  give: (input: number) => void,
  mostTried = polls.length,
): Map<number, number> {
  const answered = new Map<number, number>();
  const tried = new Set<string>();
  for (const tick of polls) {
    if (tried.size >= mostTried) break;
    machine.run(tick);
    const start = machine.save();
    const trace = (...given: number[]): number[] => {
      given.forEach(give);
      const path = pathOf(machine);
      machine.restore(start);
      return path;
    };
    const idle = trace();
    // A poll that no input changes may be for something else, such as room to send.
    if (tried.has(idle.join()) || trace(...inputs).join() === idle.join()) continue;
    tried.add(idle.join());

    const paths = inputs.map((input) => trace(input));
    const visitors = new Map<number, number>(idle.map((address) => [address, inputs.length]));
    for (const address of paths.flatMap((path) => [...new Set(path)])) {
      visitors.set(address, (visitors.get(address) ?? 0) + 1);
    }
    const found = paths.map((path, index) => {
      const early = path.slice(0, STEPS / 2);
      const own = early.filter((address) => Number(visitors.get(address)) <= MOST_SHARING);
      return { input: inputs[index], count: new Set(own).size, first: path.indexOf(own[0]) };
    });
    for (const { input, count } of found.sort((a, b) => a.first - b.first)) {
      if (count > (answered.get(input) ?? 0)) answered.set(input, count);
    }
  }
  return answered;
}

/** A32 code often decides without a branch, so an instruction that is skipped counts as another. */
function pathOf(machine: PiMachine): number[] {
  const path: number[] = [];
  while (path.length < STEPS && !hasStopped(machine)) {
    machine.run(machine.now + 1);
    path.push(machine.cpu.engine.pc + (machine.cpu.skipsNext ? 1 : 0));
  }
  return path;
}
