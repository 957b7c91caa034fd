import { decodeText } from '../../core/files.ts';
import type { CandidateFile, Kind } from '../../core/kind.ts';

/** Instructions, and peripheral addresses, that only a program for a Pi would have. */
const PI_CODE =
  /\bmpidr_el1\b|\b0x(3F|FE)[02]0[0-9A-F]{4}(?:U?L*)\b(?!,)|\b(ldr|str|mov[kz]|stp)\s+[xw]\d+\s*,/i;
const PI_BUILD_FILE = /(^|\/)(makefile[^/]*|memmap|[^/]+\.lds?)$/i;

const load: Kind['load'] = async (folder, entry) =>
  (await import('./program.ts')).loadPi(folder, entry);

const IMAGE: Kind = {
  form: 'executable',
  extensions: ['.img', '.elf', '.img.gz'],
  // Games for other machines keep pictures under such names, and other compilers write ELF too.
  recognises: ({ path, bytes }) =>
    /kernel[^/]*$/i.test(path) || (/\.elf$/i.test(path) ? bytes[18] === 183 : bytes[3] === 0xd5),
  load,
  language: {
    name: 'arm',
    comment: '//',
    isRegister: (word) => /^([xwrbhsdqv]\d\d?|[xw]zr|w?sp|lr|pc)$/i.test(word),
  },
};

const SOURCE: Kind = {
  form: 'unbuilt',
  extensions: ['.c', '.s'],
  recognises: (file) => hasPiBuildFile(file) || PI_CODE.test(file.text),
  load,
};

function hasPiBuildFile({ folder }: CandidateFile): boolean {
  return folder
    .paths()
    .filter((path) => PI_BUILD_FILE.test(path))
    .slice(0, 4)
    .some((path) =>
      /kernel[78]?\.img|\.text\.boot/.test(decodeText(folder.read(path) ?? new Uint8Array())),
    );
}

export const PI_KINDS = [IMAGE, SOURCE];
