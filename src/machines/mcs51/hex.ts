import MemoryMap from 'nrf-intel-hex';
import { LoadError } from '../../core/diagnostic.ts';
import { decodeText } from '../../core/files.ts';
import { Rom } from './cpu/rom.ts';
import { hex } from './cpu/sfr.ts';
import { type HexBlocks, otherProcessor } from './detect/processor.ts';
import { withMonitor } from './monitor.ts';

const END_OF_FILE = '\x1a';
const END_RECORD = /^:00....01..$/;
const EMPTY_RECORD = /^:00....00..$/;
const REBUILD = 'Build the firmware again, or copy the file again, whole.';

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

  // The library would take an empty record for one that fills its address a second time.
  const filled = records.slice(0, end).filter(({ text }) => !EMPTY_RECORD.test(text));
  let blocks: HexBlocks = [];
  try {
    // Some assemblers put the start address in the end record, where the library wants zeros.
    const data = filled.map(({ text }) => `${text}\n`);
    blocks = [...MemoryMap.fromHex(`${data.join('')}:00000001FF`)];
  } catch (error) {
    const { message } = error as Error;
    const record = Number(/record (\d+)/i.exec(message)?.[1]);
    refuse(explain(message), REBUILD, filled[record - 1]?.line);
  }
  if (blocks.every(([, block]) => block.length === 0)) refuse('The file holds no code.', REBUILD);

  const other = otherProcessor(blocks);
  if (other) {
    const remedy = 'Dotcade runs HEX files for the 8051 family, such as the AT89 and STC89.';
    refuse(`This firmware is for ${other}, not for an 8051.`, remedy);
  }
  return new Rom(withMonitor(blocks));
}

function explain(message: string): string {
  const checksum = /^Checksum.*should be (\w+)/.exec(message)?.[1];
  if (checksum) {
    const right = hex(Number.parseInt(checksum, 16), 2);
    return `The checksum is wrong: this line's bytes give ${right}.`;
  }
  if (message.startsWith('Mismatched')) return 'This record is not as long as it says.';
  if (/^(Duplicated|Overlapping)/.test(message)) return 'Two records fill the same address.';
  return `${message.replace(/ \(:[\da-f]*\)/i, '').replace(/\.$/, '')}.`;
}
