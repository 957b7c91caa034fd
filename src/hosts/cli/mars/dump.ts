import { callChain, type MipsImage, placeOf } from '../../../machines/mips/image.ts';
import { decode, operandsOf } from '../../../machines/mips/instructions/index.ts';
import { hex, type Layout, type Range, within } from '../../../machines/mips/layout.ts';
import type { MipsMachine } from '../../../machines/mips/machine.ts';
import { type Dump, parseSpan } from './arguments.ts';
import { checkBinaryDump, writeDump } from './dump-file.ts';
import { ascii } from './values.ts';

type Format = (words: readonly number[], start: number, image: MipsImage) => string[] | Uint8Array;

const digits = (value: number, radix: number, width: number): string =>
  (value >>> 0).toString(radix).padStart(width, '0');

const FORMATS = new Map<string, Format>([
  ['AsciiText', (words) => words.map(ascii)],
  ['Binary', (words) => new Uint8Array(Int32Array.from(words).buffer)],
  ['BinaryText', (words) => words.map((word) => digits(word, 2, 32))],
  ['HexText', (words) => words.map((word) => digits(word, 16, 8))],
  ['HEX', (words) => [...words.map(intelRecord), ':00000001FF']],
  ['SegmentWindow', segmentWindow],
]);

export const NOTHING_TO_DUMP = 'This segment has not been written to, there is nothing to dump.';
const FAILED = 'Error while attempting to save dump,';

/** MARS's memory comes in blocks of 4 KiB, and its dumps stop at the first that was never written. */
export class MarsBlocks {
  readonly #written = new Uint8Array(2 ** 20);

  constructor({ data }: MipsImage) {
    for (const { address, bytes } of data) this.add(address, bytes.length);
  }

  add(address: number, size: number): void {
    this.#written.fill(1, address >>> 12, ((address + size - 1) >>> 12) + 1);
  }

  has(address: number): boolean {
    return this.#written[address >>> 12] === 1;
  }
}

/** Writes one dump, or returns MARS's reason for not doing so. */
export function dump(
  { segment, format, file }: Dump,
  machine: MipsMachine,
  blocks: MarsBlocks,
): string | undefined {
  const { image, memory } = machine;
  const range = rangeOf(segment, image.layout);
  const render = FORMATS.get(format);
  if (!range) return `${FAILED} segment/address-range ${segment} is invalid!`;
  if (!render) return `${FAILED} format ${format} was not found!`;

  const { text, kernelText, devices } = image.layout;
  const words: number[] = [];
  for (let address = range.start; address < range.end; address += 4) {
    const word = memory.peek(address);
    if (word === undefined || within(devices, address)) {
      return `${FAILED} file ${file}!  Could not access address: ${address | 0}!`;
    }
    const code = within(text, address) || within(kernelText, address);
    if (code ? !memory.instructionAt(address) : !blocks.has(address)) break;
    words.push(word);
  }
  if (words.length === 0) return NOTHING_TO_DUMP;

  const content = render(words, range.start, image);
  if (!Array.isArray(content)) {
    checkBinaryDump(file, content, within(text, range.start) || within(kernelText, range.start));
  }
  try {
    writeDump(file, Array.isArray(content) ? content.map((line) => `${line}\n`).join('') : content);
    return undefined;
  } catch {
    return `${FAILED} file ${file} was not found!`;
  }
}

/** Unlike a range that is displayed, one that is dumped leaves out its last word. */
function rangeOf(segment: string, layout: Layout): Range | undefined {
  if (segment === '.text') return layout.text;
  if (segment === '.data') return { start: layout.staticBase, end: layout.data.end };
  const span = parseSpan(segment);
  return span && { start: span.first >>> 0, end: (span.first >>> 0) + span.last - span.first };
}

/** Addresses count from the start of the dump, and each word has its high byte first. */
function intelRecord(word: number, index: number): string {
  const offset = 4 * index;
  const sum = [4, offset, offset >> 8, word, word >> 8, word >> 16, word >> 24].reduce(
    (a, b) => a + b,
  );
  const record = `:04${digits(offset, 16, 4)}00${digits(word, 16, 8)}${digits(-sum & 0xff, 16, 2)}`;
  return record.toUpperCase();
}

function segmentWindow(words: readonly number[], start: number, image: MipsImage): string[] {
  if (within(image.layout.text, start)) return listing(words, start, image);
  if (!within(image.layout.data, start)) return [];
  return Array.from({ length: words.length >> 3 }, (_, row) => {
    const values = words.slice(8 * row, 8 * row + 8).map(hex);
    return `${hex(start + 32 * row)}    ${values.join(' ')} `;
  });
}

function listing(words: readonly number[], start: number, image: MipsImage): string[] {
  const lines = new Map([...image.sources].map(([file, text]) => [file, text.split(/\r\n?|\n/)]));
  const rows = words.map((word, index) => {
    const address = start + 4 * index;
    const place = placeOf(image, address);
    const basic = basicText(word, address, place === placeOf(image, address + 4));
    const row = `${hex(address)}  ${hex(word)}  ${basic.padEnd(22).slice(0, 22)}`;
    if (!place || place === placeOf(image, address - 4)) return `${row}     `;
    const text = lines.get(place.file)?.[place.line - 1] ?? '';
    const source = place.caller ? `<${place.line}> ${text.trim()}` : text;
    return row + `${callChain(place)[0].line}`.padEnd(5).slice(0, 5) + source;
  });
  return [' Address    Code        Basic                     Source', '', ...rows];
}

/** Registers go by number and values in hex. A `lui` that the assembler made shows its sign. */
function basicText(word: number, address: number, generated: boolean): string {
  const form = decode(word);
  if (!form) return '<INVALID>';
  const shown = operandsOf(form, word, address).map((value, index) => {
    const { kind } = form.operands[index];
    if (kind === 'floatRegister') return `$f${value}`;
    if (kind === 'register' || kind === 'base' || kind === 'controlRegister') return `$${value}`;
    const signed = kind === 'branchLabel' || (generated && form.mnemonic === 'lui');
    return hex(signed ? (word << 16) >> 16 : value);
  });
  const operands = form.syntax.slice(form.mnemonic.length).replaceAll(' ', '');
  return `${form.mnemonic} ${operands.replace(/\w+/g, () => shown.shift() ?? '')}`;
}
