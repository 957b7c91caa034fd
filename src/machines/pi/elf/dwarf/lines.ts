/** The line tables in `.debug_line` (DWARF 5, section 6.2). */
import type { Range } from '../../../../core/ranges.ts';
import { type ByteReader, damaged } from '../reader.ts';
import { AT } from './constants.ts';
import type { DebugEntry } from './entries.ts';
import {
  readContribution,
  readForm,
  readVersion,
  type Sections,
  type UnitFormat,
} from './forms.ts';

export interface DwarfLine {
  /** As the build saw it, with `/` between its parts. */
  readonly file: string;
  readonly line: number;
}

/** Where a row has no length, its line made no code of its own, and the next row follows on. */
export interface LineRow extends Range, DwarfLine {
  /** The compiler recommends it as a place to stop. */
  readonly isStatement: boolean;
}

export interface LineTable {
  /** By the numbers that entries use. */
  readonly files: readonly string[];
  /** Each is a run of consecutive instructions. */
  readonly sequences: readonly (readonly LineRow[])[];
}

const [LNCT_PATH, LNCT_DIRECTORY_INDEX] = [1, 2];
const [COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE] = [1, 2, 3, 4];
const [NEGATE_STMT, CONST_ADD_PC, FIXED_ADVANCE_PC] = [6, 8, 9];
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];

/** Joins paths as either Windows or Unix writes them. */
export function joinPath(...parts: string[]): string {
  const names: string[] = [];
  for (const part of parts) {
    if (/^([a-z]:)?[\\/]/i.test(part))
      names.splice(0, names.length, ...(/^\w/.test(part) ? [] : ['']));
    for (const name of part.split(/[\\/]/)) {
      if (name === '..' && names.at(-1) && names.at(-1) !== '..') names.pop();
      else if (name && name !== '.') names.push(name);
    }
  }
  return names.join('/');
}

export function readLineTable(root: DebugEntry, offset: number): LineTable {
  const { sections } = root.unit;
  const { body, offsetSize } = readContribution(sections('line', offset));
  const version = readVersion(body);
  if (version === 5) body.take(2);
  const header = body.part(body.uint(offsetSize));
  const instructionSize = header.u8();
  if (version >= 4) header.u8();
  const [startsAsStatement, lineBase, lineRange] = [header.u8() !== 0, header.i8(), header.u8()];
  const opcodeBase = header.u8();
  const operandCounts = header.take(opcodeBase - 1);
  if (lineRange === 0) throw damaged(`${body.name} is garbled`);
  const encoding = { ...root.unit, version, offsetSize };
  const files = readFiles(header, encoding, sections, root.string(AT.compDir) ?? '');

  const sequences: LineRow[][] = [];
  let rows: (LineRow & { end: number })[] = [];
  let [address, file, line, isStatement] = [0, 1, 1, startsAsStatement];
  const closeRow = (): void => {
    const last = rows.at(-1);
    if (last) last.end = Math.max(last.start, address);
  };
  const addRow = (): void => {
    closeRow();
    rows.push({ start: address, end: address, file: files[file] ?? '', line, isStatement });
  };
  const advance = (opcode: number): void => {
    address += Math.floor((opcode - opcodeBase) / lineRange) * instructionSize;
  };
  while (!body.done) {
    const opcode = body.u8();
    if (opcode >= opcodeBase) {
      advance(opcode);
      line += lineBase + ((opcode - opcodeBase) % lineRange);
      addRow();
    } else if (opcode === 0) {
      const extended = body.part(body.uleb());
      const kind = extended.u8();
      if (kind === SET_ADDRESS) address = extended.uint(body.offset - extended.offset);
      if (kind !== END_SEQUENCE) continue;
      closeRow();
      if (rows.length > 0) sequences.push(rows);
      [rows, address, file, line, isStatement] = [[], 0, 1, 1, startsAsStatement];
    } else if (opcode === COPY) addRow();
    else if (opcode === ADVANCE_PC) address += body.uleb() * instructionSize;
    else if (opcode === ADVANCE_LINE) line += body.sleb();
    else if (opcode === SET_FILE) file = body.uleb();
    else if (opcode === NEGATE_STMT) isStatement = !isStatement;
    else if (opcode === CONST_ADD_PC) advance(255);
    else if (opcode === FIXED_ADVANCE_PC) address += body.uint(2);
    else for (let i = 0; i < operandCounts[opcode - 1]; i++) body.uleb();
  }
  return { files, sequences };
}

function readFiles(
  header: ByteReader,
  encoding: UnitFormat,
  sections: Sections,
  home: string,
): string[] {
  if (encoding.version === 5) {
    const directories = readPathList(header, encoding, sections);
    return readPathList(header, encoding, sections).map(({ path, directory }) =>
      joinPath(home, directories[directory]?.path ?? '', path),
    );
  }
  const [directories, files] = [[''], ['']];
  for (let name = header.string(); name; name = header.string()) directories.push(name);
  for (let name = header.string(); name; name = header.string()) {
    const [directory] = [header.uleb(), header.uleb(), header.uleb()];
    files.push(joinPath(home, directories[directory] ?? '', name));
  }
  return files;
}

function readPathList(
  header: ByteReader,
  encoding: UnitFormat,
  sections: Sections,
): { path: string; directory: number }[] {
  const fields = Array.from({ length: header.u8() }, () => [header.uleb(), header.uleb()]);
  const length = header.uleb();
  if (length > header.bytes.length - header.offset) throw damaged(`${header.name} is garbled`);
  return Array.from({ length }, () => {
    const values = new Map(
      fields.map(([name, form]) => [name, readForm(header, form, encoding, sections).value]),
    );
    return {
      path: String(values.get(LNCT_PATH) ?? ''),
      directory: Number(values.get(LNCT_DIRECTORY_INDEX) ?? 0),
    };
  });
}
