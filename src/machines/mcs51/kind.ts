import type { Kind } from '../../core/kind.ts';

const FIRMWARE: Kind = {
  form: 'executable',
  extensions: ['.hex', '.ihx'],
  supportingExtensions: ['.cdb'],
  builtFrom: ['.c', '.h', '.asm', '.a51'],
  recognises: ({ text }) => /^\s*:/.test(text),
  load: async (folder, entry) => (await import('./program.ts')).loadFirmware(folder, entry),
  language: {
    name: 'mcs51',
    comment: ';',
    isRegister: (word) => /^(a|b|c|ab|r[0-7]|dptr)$/i.test(word),
  },
};

const C_SOURCE: Kind = {
  form: 'unbuilt',
  extensions: ['.c', '.uvproj', '.uv2'],
  supportingExtensions: ['.h'],
  // Portable C shows no sign of its CPU, so this takes all C that no earlier kind recognises.
  recognises: () => true,
  buildTool: 'sdcc',
  load: async (_, entry) => (await import('./c-source.ts')).refuseC(entry),
};

export const MCS51_KINDS = [FIRMWARE, C_SOURCE];
