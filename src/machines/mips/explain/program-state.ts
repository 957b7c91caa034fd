import type { Advice, Diagnostic } from '../../../core/diagnostic.ts';
import type { MipsCpu } from '../cpu/cpu.ts';
import type { MipsMemory } from '../cpu/memory.ts';
import {
  callChain,
  type ImageSymbol,
  lineName,
  type MipsImage,
  type Place,
  placeOf,
} from '../image.ts';
import { hex } from '../layout.ts';
import { REGISTER_NAMES } from '../registers.ts';

/** A machine at the moment that needs explaining. */
export interface MipsProgramState {
  readonly image: MipsImage;
  readonly cpu: MipsCpu;
  readonly memory: MipsMemory;
}

/** A diagnostic on the line of the instruction at an address. */
export function diagnose(
  image: MipsImage,
  address: number,
  { message, remedy }: Pick<Diagnostic, keyof Advice>,
  severity: Diagnostic['severity'] = 'error',
): Diagnostic {
  const place = placeOf(image, address);
  const call = place?.caller && callChain(place)[0];
  return Object.freeze({
    severity,
    message: call ? `${message} This is in a macro, used on ${lineName(call, place)}.` : message,
    ...(place && { file: place.file, line: place.line }),
    ...(remedy && { remedy }),
  });
}

/** The statement on a line, without its label and comment. */
export function statementAt(image: MipsImage, place: Place | undefined): string {
  const line =
    place &&
    image.sources
      .get(place.file)
      ?.split(/\r\n?|\n/, place.line)
      .at(-1);
  return (line ?? '')
    .replace(/#.*/, '')
    .replace(/^\s*[^\s:"']+\s*:/, '')
    .trim();
}

/** The nearest label at or below an address. */
export function symbolAt(
  image: MipsImage,
  kind: ImageSymbol['kind'],
  address: number,
): ImageSymbol | undefined {
  const below = image.symbols.filter((each) => each.kind === kind && each.address <= address);
  return below.sort((a, b) => a.address - b.address).at(-1);
}

export function registerName(number: number): string {
  return `$${REGISTER_NAMES[number]}`;
}

/** Small values read best in decimal, and addresses in hexadecimal. */
export function showValue(value: number): string {
  return Math.abs(value | 0) < 0x10_0000 ? String(value | 0) : hex(value);
}
