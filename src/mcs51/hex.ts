import MemoryMap from 'nrf-intel-hex';
import { LoadError } from '../core/diagnostic.ts';
import { decodeText } from '../core/files.ts';
import { Rom } from './cpu/rom.ts';
import { hex } from './cpu/sfr.ts';

const CODE_SIZE = 0x10000;
const END_OF_FILE = '\x1a';
const END_RECORD = /^:00....01..$/;
const REBUILD = 'Build the firmware again, or copy the file again, whole.';

type Blocks = readonly (readonly [number, Uint8Array])[];

/** Reads an Intel HEX file. Throws a LoadError if it is damaged or is not for an 8051. */
export function readHex(file: string, bytes: Uint8Array): Rom {
  const refuse = (message: string, remedy: string, line?: number): never => {
    throw new LoadError([{ severity: 'error', message, file, line, remedy }]);
  };
  const records = decodeText(bytes)
    .split(END_OF_FILE)[0]
    .split(/\r\n|\r|\n/)
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '');
  if (!records.some(({ text }) => text.startsWith(':'))) {
    const remedy = 'In Keil, tick "Create HEX File". SDCC writes one whose name ends in .ihx.';
    refuse(records.length ? 'This is not an Intel HEX file.' : 'The file is empty.', remedy);
  }
  const stray = records.find(({ text }) => !/^:(?:[\da-f]{2}){5,260}$/i.test(text));
  if (stray) refuse('This line is not a whole Intel HEX record.', REBUILD, stray.line);
  const end = records.findIndex(({ text }) => END_RECORD.test(text));
  if (end < 0) refuse('The file is cut off: it has no end record.', REBUILD, records.at(-1)?.line);
  if (end < records.length - 1) {
    refuse('There is more after the end record.', REBUILD, records[end + 1].line);
  }

  let blocks: Blocks = [];
  try {
    // Some assemblers put the start address in the end record, where the library wants zeros.
    const data = records.slice(0, end).map(({ text }) => `${text}\n`);
    blocks = [...MemoryMap.fromHex(`${data.join('')}:00000001FF`)];
  } catch (error) {
    const { message } = error as Error;
    const record = Number(/record (\d+)/i.exec(message)?.[1]);
    refuse(explain(message), REBUILD, records[record - 1]?.line);
  }
  if (blocks.every(([, block]) => block.length === 0)) refuse('The file holds no code.', REBUILD);

  const other = otherProcessor(blocks);
  if (other) {
    const remedy = 'Dotcade runs HEX files for the 8051 family, such as the AT89 and STC89.';
    refuse(`This firmware is for ${other}, not for an 8051.`, remedy);
  }
  if (blocks[0][0] !== 0) {
    refuse(
      `There is no code at address 0, where an 8051 starts. It begins at ${hex(blocks[0][0], 4)}.`,
      'If it is 8051 firmware for a boot loader or a monitor, link it at address 0.',
    );
  }
  return new Rom(blocks);
}

function explain(message: string): string {
  const checksum = /^Checksum.*should be (\w+)/.exec(message)?.[1];
  if (checksum) {
    return `The checksum is wrong: this line's bytes give ${hex(Number.parseInt(checksum, 16), 2)}.`;
  }
  if (message.startsWith('Mismatched')) return 'This record is not as long as it says.';
  if (/^(Duplicated|Overlapping)/.test(message)) return 'Two records fill the same address.';
  return `${message.replace(/ \(:[\da-f]*\)/i, '').replace(/\.$/, '')}.`;
}

/** Other families use the same file format. Each is known by where its code lies and how it starts. */
function otherProcessor(blocks: Blocks): string | undefined {
  const [start, first] = blocks[0];
  const wordsOf = (block: Uint8Array): number[] =>
    Array.from({ length: block.length >> 1 }, (_, i) => block[2 * i] | (block[2 * i + 1] << 8));
  const words = wordsOf(first.subarray(0, 64));
  const has = (address: number): boolean =>
    blocks.some(([from, block]) => from <= address && address < from + block.length);

  // The stack pointer, in RAM, and then the odd addresses of Thumb handlers.
  const isStack = words[0] % 4 === 0 && (words[1] >> 12 === 2 || words[1] >> 12 === 1);
  if (isStack && words[2] & words[4] & words[6] & 1 && words[3] === words[5]) {
    return 'an ARM processor, such as an STM32';
  }
  const isJump = (word: number): boolean => word === 0x940c;
  const isShortJump = (word: number): boolean => word >> 12 === 0xc || word === 0x9518;
  const vectors = words.slice(0, 8);
  // CALL, RET and RETI, for assembly that has no vector table.
  const all = wordsOf(first);
  const calls = all.filter((word) => [0x940e, 0x9508, 0x9518].includes(word)).length;
  const isCalling = calls >= Math.max(3, all.length / 100);
  if (vectors.filter(isJump).length >= 3 || vectors.filter(isShortJump).length >= 7 || isCalling) {
    return 'an AVR, such as an Arduino or ATmega';
  }
  // A PIC's configuration words lie apart from its code, whose words have 14 bits on most parts.
  const code = blocks.flatMap(([from, block]) => (from < 0x4000 ? wordsOf(block) : []));
  const isNarrow = code.every((word) => word < 0x4000) && code.some((word) => word >> 11 === 5);
  const isAligned = blocks.every(([from, block]) => from % 2 === 0 && block.length % 2 === 0);
  if (
    has(0x300001) ||
    has(0x1000e) ||
    (isAligned && isNarrow && (has(0x400e) || code.length > 16))
  ) {
    return 'a PIC';
  }
  if (start === 0x8000 && first[0] === 0x82 && first[4] === 0x82) return 'an STM8';
  if (start > 0 && has(0xfffe) && !has(CODE_SIZE)) return 'an MSP430 or a similar processor';
  const beyond = blocks.some(([from, block]) => from + block.length > CODE_SIZE);
  return beyond ? 'a processor with more than 64 KB of code space' : undefined;
}
