/** What the explanations read, and how one becomes a diagnostic. */
import type { Advice, Diagnostic } from '../../../core/diagnostic.ts';
import { hex } from '../../../devices/pi/peripheral.ts';
import type { Range } from '../../../engine/index.ts';
import type { PiWiring } from '../board/wiring.ts';
import type { PiCpu } from '../cpu.ts';
import type { PiImage } from '../image.ts';

export interface PiProgramState {
  readonly image: PiImage;
  readonly wiring: PiWiring;
  readonly cpu: PiCpu;
}

/** The message starts with the function, where that is known, and with no line the address too. */
export function diagnose(
  image: PiImage,
  { address, message, remedy }: Advice & { readonly address: number },
  severity: Diagnostic['severity'],
): Diagnostic {
  const place = image.elf?.info.locate(address) ?? {};
  const source =
    place.file && (image.elf?.sources.get(place.file) ?? place.file.replace(/^.*\//, ''));
  const parts = [place.function && `in ${place.function}`, !place.line && `at ${hex(address)}`];
  const where = parts.filter(Boolean).join(', ');
  return {
    severity,
    message: where ? `${where[0].toUpperCase()}${where.slice(1)}: ${message}` : message,
    file: place.line ? source : image.path,
    ...(place.line && { line: place.line }),
    address,
    ...(remedy && { remedy }),
  };
}

export function imageRange({ image, wiring }: PiProgramState): Range {
  return { start: wiring.loadAddress, end: wiring.loadAddress + image.bytes.length };
}

/** The word that the image put at an address, if it has one there. */
export function originalWord(
  { image, wiring }: PiProgramState,
  address: number,
): number | undefined {
  const { bytes } = image;
  const offset = address - wiring.loadAddress;
  if (offset < 0 || offset + 4 > bytes.length) return undefined;
  return new DataView(bytes.buffer, bytes.byteOffset).getInt32(offset, true);
}

/** Whether the image had something other than zero here, which has since been changed. */
export function isOverwritten(state: PiProgramState, address: number): boolean {
  const original = originalWord(state, address);
  return Boolean(original) && original !== state.cpu.engine.ram.wordAt(address);
}
