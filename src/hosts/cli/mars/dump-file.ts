/** The file that a dump goes to. MARS overwrites anything, a program named by a slip too. */
import { statSync, writeFileSync } from 'node:fs';
import { checkOutput, type OutputKind } from '../output-file.ts';
import { writeWhole } from '../whole-file.ts';
import type { Dump } from './request.ts';

/** A line of HexText, BinaryText, HEX, AsciiText or a SegmentWindow of data. */
const LINE =
  /^([\da-f]{8}|[01]{32}|:04[\dA-F]{16,}|:00000001FF|( \\[0btnvfr]| {2}[ -~]){4}|(0x[\da-f]{8} +){9})$/;
/** Zips and documents, pictures, programs, replays and UTF-16 text. */
const OTHER_BINARY =
  /^(PK|%PDF|\xd0\xcf|Rar!|7z|.PNG|GIF8|\xff\xd8|BM|RIFF|.ELF|MZ|DOTPLAY|\xff\xfe|\xfe\xff)/s;

function isTextDump(start: string): boolean {
  // The last line is empty or cut short.
  const lines = start.split(/\r?\n/).slice(0, -1);
  if (lines[0]?.startsWith(' Address    Code        Basic')) return true;
  return lines.length > 0 && lines.every((line) => LINE.test(line));
}

/** Bare words have no signature, so they are known by being whole, and by being nothing else. */
function isBinaryDump(start: string, file: string): boolean {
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
    isTextDump(start) || (format === 'Binary' && isBinaryDump(start, file));
  const kind: OutputKind = { noun: 'a dump', start: { test } };
  checkOutput('dump', file, kind, inputs);
}

/** Like MARS, it throws where the file's folder is missing. */
export function writeDump(file: string, content: string | Uint8Array): void {
  if (isStream(file) || !statSync(file, { throwIfNoEntry: false })) writeFileSync(file, content);
  else writeWhole(file, [content]);
}
