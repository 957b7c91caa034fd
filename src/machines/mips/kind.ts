import { LoadError } from '../../core/diagnostic.ts';
import { hasExtension, type Kind } from '../../core/kind.ts';
import { MIPS_EXTENSIONS } from './extensions.ts';
import { REGISTER_NAMES } from './registers.ts';

const MIPS_CODE =
  /\$(v[01]|t\d|s[0-7p]|ra|zero)\b|^[ \t]*([\w.$]+:[ \t]*)?(syscall|jal|jr|li|la|lw|sw|addiu?)\b(?!:|\s+(equ|bit|set|data)\b)/im;
/** MARS's "Dump memory" writes Intel HEX with one word in each record, as no other tool does. */
const MARS_DUMP = /^\s*(:04[\da-f]{4}00[\da-f]{10}\s+){2,}:00000001FF\s*$/i;

const MIPS_ASSEMBLY: Kind = {
  form: 'source',
  extensions: MIPS_EXTENSIONS,
  supportingExtensions: ['.inc'],
  emptyProgram: 'main: j main',
  recognises: ({ text }) => MIPS_CODE.test(text),
  load: async (folder, entry) => (await import('./program.ts')).loadMips(folder, entry),
  survey: async () => (await import('./survey.ts')).surveyMips,
  language: {
    name: 'mips',
    comment: '#',
    isRegister: (word) => /^[$%]/.test(word) || REGISTER_NAMES.includes(word),
    analysis: async () => (await import('./editor/analysis.ts')).MIPS_ANALYSIS,
    help: async () => (await import('./editor/help.ts')).MIPS_HELP,
  },
};

const MEMORY_DUMP: Kind = {
  form: 'by-product',
  extensions: ['.hex', '.ihx'],
  recognises: ({ text }) => MARS_DUMP.test(text),
  async load(folder, entry) {
    throw new LoadError([
      {
        severity: 'error',
        message: 'This is a memory dump from MARS, and not firmware.',
        file: entry ?? folder.paths().find((path) => hasExtension(path, MEMORY_DUMP.extensions)),
        remedy: 'Give the .asm file that it was made from.',
      },
    ]);
  },
};

export const MIPS_KINDS = [MIPS_ASSEMBLY, MEMORY_DUMP];
