/** Recognises assembly for another processor, which would otherwise get an error on every line. */
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../../core/files.ts';

const ERRORS_READ = 20;

/** For each, statements that no dialect of MIPS has, and a simulator that its courses use. */
const ARCHITECTURES = [
  ['RISC-V', /^(ecall|ebreak|auipc)\b|^(li|addi)\s+(a7|x\d\d?)\s*,/i, 'RARS or Venus'],
  ['ARM', /^(ldr|str|mov|ldp|stp)\s+[rxw]\d+\s*,|^(bx\s+lr|svc\s|swi\s)/i, 'CPUlator or QEMU'],
  [
    'x86',
    /^(mov[lq]?|xor[lq]?|push[lq]?)\s.*\b[er]([a-d]x|[sb]p|[sd]i)\b|^int\s+(0x80|21h)/i,
    'NASM or GCC',
  ],
] as const;

/** The errors of a failed assembly, or the one that explains them all. */
export function explainErrors<T extends Diagnostic>(
  errors: readonly T[],
  folder: Folder,
): readonly (T | Diagnostic)[] {
  for (const { file, line } of errors.slice(0, ERRORS_READ)) {
    if (!file || !line) continue;
    const text =
      decodeText(folder.read(file) ?? new Uint8Array()).split(/\r\n?|\n/, line)[line - 1] ?? '';
    const statement = text.replace(/#.*/, '').replace(/^\s*([\w.$]+\s*:)?\s*/, '');
    const [name, , tools] = ARCHITECTURES.find(([, sign]) => sign.test(statement)) ?? [];
    if (!name) continue;
    const message = `This is ${name} assembly, not MIPS, to judge by "${statement.trim()}".`;
    return [
      {
        severity: 'error',
        message,
        remedy: `Use a tool for ${name}, such as ${tools}.`,
        file,
        line,
      },
    ];
  }
  return errors;
}
