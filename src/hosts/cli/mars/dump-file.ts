/** The file that a dump goes to. MARS overwrites anything, even a program that was named by mistake. */
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { decode } from '../../../machines/mips/instructions/index.ts';
import { checkOutput, type OutputKind } from '../output-file.ts';
import { writeWhole } from '../whole-file.ts';
import type { Dump } from './arguments.ts';

/** A line of HexText, BinaryText, HEX, AsciiText or a SegmentWindow of data. */
const LINE =
  /^([\da-f]{8}|[01]{32}|:04[\dA-F]{16,}|:00000001FF|( \\[0btnvfr]| {2}[ -~]){4}|(0x[\da-f]{8} +){9})$/;
/** Zips and documents, databases, pictures, programs, replays and UTF-16 text. */
const OTHER_BINARY =
  /^(PK|%PDF|\xd0\xcf|Rar!|7z|.PNG|GIF8|\xff\xd8|BM|RIFF|.ELF|MZ|SQLite|DOTPLAY|\xff\xfe|\xfe\xff)/s;

const BLOCK_WORDS = 1024;

function isTextDump(start: string): boolean {
  // The last line is empty or cut short.
  const lines = start.split(/\r?\n/).slice(0, -1);
  if (lines[0]?.startsWith(' Address    Code        Basic')) return true;
  return lines.length > 0 && lines.every((line) => LINE.test(line));
}

/** Bare words have no signature. `checkBinaryDump` looks closer, once the new dump is known. */
function mayBeBinaryDump(start: string, file: string): boolean {
  const isText = ![...start].some((byte) => byte < '\t');
  return statSync(file).size % 4 === 0 && !isText && !OTHER_BINARY.test(start);
}

/** Scripts dump to /dev/stdout, and to pipes. */
function isStream(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return /^\/dev\/(std|fd\/)/.test(file) || !!(stats?.isCharacterDevice() || stats?.isFIFO());
}

/** Refuses to replace a file that is not an earlier dump. */
export function checkDump({ file, format }: Dump, inputs: readonly string[]): void {
  if (isStream(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const test = (start: string): boolean =>
    isTextDump(start) || (format === 'Binary' && mayBeBinaryDump(start, file));
  const kind: OutputKind = { noun: 'a dump', start: { test } };
  checkOutput('dump', file, kind, inputs);
}

/** Refuses to replace whole words that are not shaped like an earlier dump of the same part. */
export function checkBinaryDump(file: string, content: Uint8Array, isCode: boolean): void {
  if (isStream(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const test = (start: string): boolean => {
    if (isTextDump(start)) return true;
    const old = new Int32Array(new Uint8Array(readFileSync(file)).buffer);
    const words = new Int32Array(content.buffer);
    if (isCode) return old.every((word) => decode(word));
    if (old.length % BLOCK_WORDS !== 0) return old.length === words.length;
    // Many files come in whole blocks. A dump's last block is padded with zeros, unless it is full.
    return words.length % BLOCK_WORDS === 0 && [0, words.at(-1)].includes(old.at(-1));
  };
  checkOutput('dump', file, { noun: 'a dump of this part of memory', start: { test } });
}

/** Like MARS, it throws where the file's folder is missing. */
export function writeDump(file: string, content: string | Uint8Array): void {
  if (isStream(file) || !statSync(file, { throwIfNoEntry: false })) writeFileSync(file, content);
  else writeWhole(file, [content]);
}
