/** Shows registers and memory as MARS does after a run. */
import { asRegister } from '../../../machines/mips/assembler/tokens.ts';
import { hex } from '../../../machines/mips/layout.ts';
import type { MipsMachine } from '../../../machines/mips/machine.ts';
import { DOUBLE, FLOAT, formatReal } from '../../../machines/mips/system/java-numbers.ts';
import type { MarsArguments, Notation, WordRange } from './arguments.ts';

const ESCAPED = new Map([...'\0\b\t\n\v\f\r'].map((each, i) => [each, `\\${'0btnvfr'[i]}`]));

/** Three columns for each byte, highest first. */
export function ascii(word: number): string {
  const characters = [24, 16, 8, 0].map((shift) => String.fromCharCode((word >>> shift) & 0xff));
  return characters
    .map((each) => (ESCAPED.get(each) ?? (/[ -~]/.test(each) ? each : '.')).padStart(3))
    .join('');
}

const SHOW: Record<Notation, (word: number) => string> = { hex, dec: String, ascii };

export function registerLine(machine: MipsMachine, name: string, request: MarsArguments): string {
  const { kind, value: index = 0 } = asRegister(name) ?? {};
  const { registers, floats } = machine.cpu;
  const { notation, switches } = request;
  const values =
    kind === 'register'
      ? [SHOW[notation](registers[index])]
      : floatValues(floats[index], floats[index + 1], notation).slice(0, index % 2 ? 1 : 2);
  return [...(switches.has('b') ? [] : [name]), ...values].join('\t');
}

/** The float in one register, then the double in it and the next. */
function floatValues(low: number, high: number, notation: Notation): string[] {
  if (notation === 'hex') return [hex(low), hex(high) + hex(low).slice(2)];
  if (notation === 'ascii') return [ascii(low), ascii(high) + ascii(low)];
  const { buffer } = Int32Array.of(low, high);
  const [[float], [double]] = [new Float32Array(buffer), new Float64Array(buffer)];
  return [formatReal(float, FLOAT), formatReal(double, DOUBLE)];
}

export function* memoryLines(
  machine: MipsMachine,
  span: WordRange,
  request: MarsArguments,
): Iterable<string> {
  for (let start = span.first; start <= span.last; start += 16) {
    let line = request.switches.has('b') ? '' : `Mem[${hex(start)}]\t`;
    for (let address = start; address <= Math.min(span.last, start + 12); address += 4) {
      const word = machine.memory.peek(address >>> 0);
      line += `${word === undefined ? `Invalid address: ${address}` : SHOW[request.notation](word)}\t`;
    }
    yield line;
  }
}
