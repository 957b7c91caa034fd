import { decodeText, type Folder } from '../../core/files.ts';
import type { Kind } from '../../core/kind.ts';

/** The `e_machine` of an ELF file for A32, and for A64. */
const ARM_MACHINES = [40, 183];
/** The top half of a first instruction: A64's `mrs`, and A32's `b`, `mov`, `ldr` and `mrc`. */
const FIRST_INSTRUCTION = /^(d5..|ea00|e3a0|e59f|ee10)$/;

/** Instructions, and peripheral addresses, that only a program for a Pi would have. */
const PI_CODE =
  /\bmpidr_el1\b|\b0x(3F|FE)[02]0[0-9A-F]{4}(?:U?L*)\b(?!,)|\b(ldr|str|mov[kz]|stp)\s+[xwr]\d+\s*,/i;
/** Only at the top, since the folder of a named file may be a home folder. */
const PI_BUILD_FILE = /^(makefile[^/]*|memmap|[^/]+\.lds?|(boot|start)\.s)$/i;

const load: Kind['load'] = async (folder, entry) =>
  (await import('./program.ts')).loadPi(folder, entry);

const IMAGE: Kind = {
  form: 'executable',
  extensions: ['.img', '.elf', '.img.gz'],
  // An image may have a game's pictures and videos built in.
  maxBytes: 48 * 2 ** 20,
  // A64's `b .`, a branch to itself.
  emptyProgram: Uint8Array.of(0, 0, 0, 0x14),
  // Games for other machines keep pictures under such names, and other compilers write ELF too.
  recognises: ({ path, bytes }) =>
    /kernel[^/]*$/i.test(path) ||
    (/\.elf$/i.test(path)
      ? ARM_MACHINES.includes(bytes[18])
      : FIRST_INSTRUCTION.test(((bytes[3] << 8) | bytes[2]).toString(16))),
  load,
  language: {
    name: 'arm',
    comment: '//',
    otherComments: '@',
    isRegister: (word) => /^([xwrbhsdqv]\d\d?|[xw]zr|w?sp|lr|pc)$/i.test(word),
  },
};

const SOURCE: Kind = {
  form: 'unbuilt',
  extensions: ['.c', '.s'],
  recognises: (file) => isPiProject(file.folder) || PI_CODE.test(file.text),
  load,
};

const PROJECTS = new WeakMap<Folder, boolean>();

/** In such a folder no source need be read, which matters where pictures are kept as huge C files. */
function isPiProject(folder: Folder): boolean {
  const isForPi = (path: string): boolean =>
    PI_BUILD_FILE.test(path) &&
    /kernel[78]?\.img|\.text\.boot/.test(decodeText(folder.read(path) ?? new Uint8Array()));
  const isPi = PROJECTS.get(folder) ?? folder.paths().some(isForPi);
  PROJECTS.set(folder, isPi);
  return isPi;
}

export const PI_KINDS = [IMAGE, SOURCE];
