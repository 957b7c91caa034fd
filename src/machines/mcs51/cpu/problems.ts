import { WarnOnce } from '../../../core/warn-once.ts';
import { disassemble } from '../disassembler.ts';
import { decode, isReturn } from '../instructions.ts';
import type { ChipBus, Problem } from './bus.ts';
import type { Rom } from './rom.ts';
import { hex } from './sfr.ts';

/** Reports the firmware's mistakes, the first time that each kind happens. */
export class ProblemReporter {
  private readonly warned = new WarnOnce();
  readonly #rom: Rom;
  readonly #bus: Pick<ChipBus, 'report'>;

  constructor(rom: Rom, bus: Pick<ChipBus, 'report'>) {
    this.#rom = rom;
    this.#bus = bus;
  }

  /** `interrupt` names the one being entered, if it was that which pushed. */
  stackOverflow(at: number, ramSize: number, interrupt?: string): void {
    this.#reportOnce('stack-overflow', at, (culprit) => ({
      message:
        `The stack overflowed the chip's ${ramSize} bytes of RAM when ` +
        (interrupt ? `the ${interrupt} interrupt came after ${culprit}.` : `${culprit} pushed.`),
      remedy:
        ramSize < 256
          ? 'Use a chip with 256 bytes, such as an 8052, or keep fewer variables in RAM.'
          : 'Look for endless recursion or a call that never returns, or move arrays to xdata.',
    }));
  }

  emptyRom(from: number, to: number): void {
    this.#reportOnce('empty-rom', from, (culprit) => {
      const instruction = decode(this.#rom.bytes[from]);
      if (from === to) {
        return {
          message: `There is no code at ${hex(to, 4)}, where the chip starts.`,
          remedy: 'Link the program at address 0, or put a jump to it there.',
        };
      }
      if (isReturn(instruction)) {
        return {
          message: `${culprit} returned to ${hex(to, 4)}, where the ROM is empty.`,
          remedy: 'Either main() ended, or pushes and pops do not match, or the stack was spoilt.',
        };
      }
      if (from + instruction.length === to) {
        return {
          message: `The program ran on past ${culprit} into empty ROM at ${hex(to, 4)}.`,
          remedy: 'End it with a loop. The chip cannot stop, and runs on until it starts again.',
        };
      }
      return {
        message: `${culprit} went to ${hex(to, 4)}, where the ROM is empty.`,
        remedy: 'Look for a bad function pointer or jump table, or a HEX file with parts missing.',
      };
    });
  }

  /** `at` is the instruction after which the interrupt came. */
  noHandler(at: number, interrupt: string, vector: number): void {
    this.#reportOnce('empty-rom', at, () => ({
      message: `The ${interrupt} interrupt went to ${hex(vector, 4)}, where the ROM is empty.`,
      remedy: `Write a handler for interrupt ${vector >> 3}, or do not enable it in IE.`,
    }));
  }

  noXram(at: number, address: number, size: number): void {
    this.#reportOnce('no-xram', at, (culprit) => ({
      message:
        `${culprit} used xdata address ${hex(address, 4)}, ` +
        `but there ${size > 0 ? `are only ${size} bytes of` : 'is no'} RAM for xdata.`,
      remedy: 'Choose a chip with more RAM, or keep less in xdata.',
    }));
  }

  badOpcode(at: number): void {
    this.#reportOnce('bad-opcode', at, () => ({
      message: 'The byte 0xA5 was run, but it is no 8051 instruction.',
      remedy: 'The program has jumped into data, or it was built for another processor.',
    }));
  }

  noBaudRate(at: number): void {
    this.#reportOnce('no-baud-rate', at, (culprit) => ({
      message: `${culprit} sent a byte with no timer running for the baud rate.`,
      remedy: 'Start timer 1 or 2 first. Dotcade sends at 9600 baud; a real chip never sets TI.',
    }));
  }

  #reportOnce(
    kind: Problem['kind'],
    address: number,
    words: (culprit: string) => Pick<Problem, 'message' | 'remedy'>,
  ): void {
    if (!this.warned.isFirst(kind)) return;
    const culprit = disassemble(this.#rom.bytes, address).text;
    this.#bus.report({ kind, address, ...words(culprit) });
  }
}
