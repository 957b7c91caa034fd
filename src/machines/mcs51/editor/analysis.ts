/**
 * This folder is what the workbench's editor knows of 8051 assembly. `help.ts` has its help, and
 * this file assembles a project. There is one dialect, and so nothing to detect.
 */
import type { DefinedName, HelpRow, LanguageAnalysis } from '../../../core/language.ts';
import { type AssemblySymbol, intelHex } from '../assembler/assembly.ts';
import { DIRECTIVES } from '../assembler/directives.ts';
import { FORMS, syntaxOf } from '../assembler/forms.ts';
import { assemble } from '../assembler/index.ts';
import { BIT_NAMES, byteOfBit, SFR_NAMES } from '../cpu/sfr.ts';
import { BIT_HELP, OTHER_WORDS, REGISTER_HELP } from './words.ts';

/** The help for each word, in upper case. */
export interface Mcs51Manual {
  /** Instructions and directives. */
  readonly statements: readonly (readonly [string, readonly HelpRow[]])[];
  /** Registers and their bits. */
  readonly operands: readonly (readonly [string, readonly HelpRow[]])[];
}

const counted = (count: number, unit: string): string => `${count} ${unit}${count > 1 ? 's' : ''}`;

export const MCS51_ANALYSIS: LanguageAnalysis<Mcs51Manual, string> = {
  detect: ({ entry }) => entry,

  analyse(folder, entry) {
    const { sources, diagnostics, symbols } = assemble(folder, entry);
    const names = symbols.filter(({ name }) => !name.startsWith('??')).map(definedName);
    return { dialect: 'a51', paths: [...sources.keys()], diagnostics, names };
  },

  manual() {
    const statements = new Map<string, HelpRow[]>();
    const add = (word: string, ...rows: HelpRow[]): unknown =>
      statements.set(word, [...(statements.get(word) ?? []), ...rows]);
    for (const [mnemonic, forms] of FORMS) {
      const rows = forms.map(
        (form): HelpRow => [
          syntaxOf(form),
          `${counted(form.length, 'byte')}, ${counted(form.cycles, 'cycle')}.`,
        ],
      );
      add(mnemonic, [rows[0][0], `${forms[0].help} ${rows[0][1]}`], ...rows.slice(1));
    }
    for (const [word, { syntax, help }] of DIRECTIVES) add(word, [syntax, help]);
    for (const row of OTHER_WORDS) add(/[$A-Z]+/.exec(row[0])?.[0] ?? '', row);
    const operands = new Map(
      Object.entries(REGISTER_HELP).map(([name, help]): [string, HelpRow[]] => [
        name,
        [[name, help]],
      ]),
    );
    for (const [address, name] of SFR_NAMES)
      operands.set(name, [[`${name} = ${intelHex(address)}`, REGISTER_HELP[name] ?? '']]);
    for (const [bit, name] of BIT_NAMES)
      operands.set(name, [
        [`${name} = ${SFR_NAMES.get(byteOfBit(bit))}.${bit & 7}`, BIT_HELP[name] ?? ''],
      ]);
    return { statements: [...statements], operands: [...operands] };
  },

  needed: ({ folder, entry }) => [...assemble(folder, entry).sources.keys()],
};

function definedName({
  name,
  kind,
  space,
  size,
  number,
  text,
  place,
}: AssemblySymbol): DefinedName {
  const { file, line } = place;
  if (kind === 'macro') return { name, kind, file, line, detail: text };
  if (kind === 'label')
    return { name, kind: space === 'code' && !size ? 'text' : 'data', file, line };
  const byte = byteOfBit(number);
  const value =
    space === 'bit'
      ? `${SFR_NAMES.get(byte) ?? intelHex(byte)}.${number & 7}`
      : intelHex(number & 0xffff);
  return {
    name,
    kind: 'constant',
    file,
    line,
    detail: text ?? (space ? value : `${value} (${number})`),
  };
}
