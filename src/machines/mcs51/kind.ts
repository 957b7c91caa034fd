import type { Kind } from '../../core/kind.ts';
import { ASSEMBLY_EXTENSIONS, isAssembly } from './assembly-signs.ts';

const FIRMWARE: Kind = {
  form: 'executable',
  extensions: ['.hex', '.ihx'],
  supportingExtensions: ['.cdb'],
  builtFrom: ['.c', '.h', '.asm', '.a51'],
  // `SJMP $` at address 0, and the end record.
  emptyProgram: ':0200000080FE80\n:00000001FF\n',
  recognises: ({ text }) => /^\s*:/.test(text),
  load: async (folder, entry) => (await import('./program.ts')).loadFirmware(folder, entry),
};

const C_SOURCE: Kind = {
  form: 'unbuilt',
  extensions: ['.c'],
  supportingExtensions: ['.h'],
  // Portable C shows no sign of its CPU, so this takes all C that no earlier kind recognises.
  recognises: () => true,
  buildTool: 'sdcc',
  load: async (_, entry) => (await import('./c-source.ts')).refuseC(entry),
};

const ASSEMBLY: Kind = {
  form: 'source',
  extensions: ASSEMBLY_EXTENSIONS,
  supportingExtensions: ['.inc'],
  mayLackExtension: true,
  partOf: C_SOURCE,
  recognises: ({ text }) => isAssembly(text),
  load: async (folder, entry) =>
    (await import('./assembled-program.ts')).loadAssembly(folder, entry),
  language: {
    name: 'mcs51',
    comment: ';',
    ignoresCase: true,
    directives:
      /^(org|end(m|if)?|equ|set|s?bit|[ix]?data|code|d[bws]|dbit|[bcdirx]seg|segment|using|macro|local|rept|irpc?|if\w*|else\w*|public|extrn)$/i,
    isRegister: (word) => /^(a|b|c|ab|r[0-7]|dptr|(acc|psw|p[0-3])(\.\d)?)$/i.test(word),
    analysis: async () => (await import('./editor/analysis.ts')).MCS51_ANALYSIS,
    help: async () => (await import('./editor/help.ts')).MCS51_HELP,
  },
};

const C_PROJECT: Kind = { ...C_SOURCE, extensions: ['.uvproj', '.uv2'], isProjectFile: true };

/** A Keil project that lists assembly, and no C. */
const ASSEMBLY_PROJECT: Kind = {
  form: 'source',
  extensions: C_PROJECT.extensions,
  isProjectFile: true,
  recognises: ({ text }) =>
    /<FileType>2<|^File \d+,2,/m.test(text) && !/<FileType>1<|^File \d+,1,/m.test(text),
  load: ASSEMBLY.load,
};

const C_START_UP: Kind = {
  form: 'by-product',
  extensions: ['.a51'],
  recognises: ({ text }) => text.includes('?C_START'),
  load: async (_, entry) => (await import('./c-source.ts')).refuseStartUp(entry),
};

export const MCS51_KINDS = [FIRMWARE, C_SOURCE, C_PROJECT, ASSEMBLY, ASSEMBLY_PROJECT, C_START_UP];
