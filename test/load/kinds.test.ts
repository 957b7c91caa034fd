import { extname } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../../src/core/files.ts';
import { loadFolder } from '../../src/load/index.ts';
import { kindOf, MACHINES } from '../../src/load/kinds.ts';
import { limitedReader } from '../../src/load/limited-reader.ts';
import { filesOf } from '../support/mips.ts';
import { GOOD, MARS_DUMP } from '../system/batch/support.ts';

const FIRMWARE = ':0200000080FE80\n:00000001FF\n';
const ASSEMBLY_8051 = '$MOD51\norg 0\nmain: mov a, #1\nsjmp $\nend\n';

test.each([
  ["MARS's dump beside its source", { 'imem.hex': MARS_DUMP, 'a.asm': GOOD }, 'a.asm'],
  ['the same from Windows', { 'A.HEX': MARS_DUMP.replaceAll('\n', '\r\n'), 'a.s': 'nop' }, 'a.s'],
  ['a dump as plain words', { 'a.hex': '24020005\n0000000c\n', 'a.asm': GOOD }, 'a.asm'],
  ['firmware beside its assembly', { 'a.hex': FIRMWARE, 'a.asm': ASSEMBLY_8051 }, 'a.hex'],
  ["C beside its compiler's assembly", { 'a.c': 'void main() {}', 'a.asm': ASSEMBLY_8051 }, 'a.c'],
])("content decides a folder's kind: %s", (_, files, program) => {
  const folder = folderOf(filesOf(files));
  expect(kindOf(folder).extensions).toContain(extname(program));
});

test.each([
  ['a.hex', FIRMWARE, 'executable'],
  ['a.hex', MARS_DUMP, 'by-product'],
  ['a.hex', 'neither', 'executable'],
  ['A.S', 'nothing that MIPS is known by', 'source'],
  ['a.txt', GOOD, undefined],
])("content decides a named file's kind, and else its name: %s, case %#", (name, text, form) => {
  expect(kindOf(folderOf(filesOf({ [name]: text })), name)?.form).toBe(form);
});

test.each([
  [{}, 'script'],
  [{ 'a.asm': 'nop' }, 'source'],
  [{ 'a.c': '' }, 'unbuilt'],
  [{ 'imem.hex': MARS_DUMP }, 'by-product'],
])('a script is the program only of a folder with no other kind: case %#', (others, form) => {
  const files = { 'game.ts': 'export default defineCartridge({});', ...others };
  expect(kindOf(folderOf(filesOf(files))).form).toBe(form);
});

test.each([undefined, 'imem.hex'])('a dump alone is refused, with entry %s', async (entry) => {
  await expect(loadFolder(folderOf(filesOf({ 'imem.hex': MARS_DUMP })), entry)).rejects.toThrow(
    /memory dump from MARS/,
  );
});

test.each([
  ['a.asm', ASSEMBLY_8051, 'mcs51'],
  ['A.S', '; nota: la tecla\nSW EQU P3.2\n\tJNB SW,$', 'mcs51'],
  ['a.a51', 'NOP', 'mcs51'],
  ['GAME-CODE', ASSEMBLY_8051, 'mcs51'],
  ['README', 'Assemble it with Keil.', undefined],
  ['a.asm', `# Unlike an 8051's sjmp or movx a, @dptr\n${GOOD}`, 'mips'],
  ['a.asm', 'org 100h\nmov ax, 1\nsetb al\njb done\nljmp $0x8, $start', 'mips'],
  ['a.s', 'a .req r1\nmov a, r0\nldr r1, [a]', undefined],
  ['a.s', '_start: mov r0, #1\nmov sp, #0x8000\nldr r1, [r0]', undefined],
])('content decides which assembly a file is: %s, case %#', (name, text, language) => {
  expect(kindOf(folderOf(filesOf({ [name]: text })), name)?.language?.name).toBe(language);
});

const project = (type, path) =>
  `<TargetName><Group><File><FileType>${type}</FileType><FilePath>${path}</FilePath></File></Group>`;

test.each([
  [{ 'main.asm': `$INCLUDE (a.asm)\n${ASSEMBLY_8051}`, 'a.asm': `${ASSEMBLY_8051};...` }, 'main'],
  [{ 'p.uvproj': project(2, '.\\B.a51'), 'a.a51': ASSEMBLY_8051, 'b.a51': ASSEMBLY_8051 }, 'b'],
  [{ GAME: ASSEMBLY_8051, LICENSE: 'MIT' }, 'GAME'],
])("a folder's 8051 assembly starts from the file that is meant: case %#", async (files, title) => {
  expect((await loadFolder(folderOf(filesOf(files)))).title).toBe(title);
});

test("every machine that can be graded has an empty program, to check a rubric's settings on", () => {
  const gradable = MACHINES.filter((kinds) => kinds.some(({ form }) => form !== 'script'));
  expect(gradable.filter((kinds) => !kinds.some((kind) => kind.emptyProgram))).toEqual([]);
});

test.each([
  ['a.asm', 16],
  ['a.bmp', 16],
  ['a.IMG', 48],
  ['a.elf', 48],
])('%s may have %i MB', (path, most) => {
  const read = (size) => limitedReader(() => ({ size, read: () => Uint8Array.of(1) }))(path);
  expect(read(most * 2 ** 20)).toHaveLength(1);
  expect(() => read(most * 2 ** 20 + 1)).toThrow(`larger than ${most} MB`);
});
