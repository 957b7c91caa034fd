import type { Diagnostic } from '../../../core/diagnostic.ts';
import { groupBy } from '../../../core/group-by.ts';
import type { Declared } from './c-types.ts';
import type { NamedRegister } from './registers.ts';
import { TokenEdits } from './tokens.ts';
import type { CUnit } from './unit.ts';

/** One file on its way from Keil's dialect to SDCC's. */
export class Translation {
  readonly unit: CUnit;
  readonly edits: TokenEdits;
  /** What cannot be carried over. Files are named as the preprocessor named them. */
  readonly diagnostics: Diagnostic[] = [];
  readonly registers = new Map<string, NamedRegister>();
  /** The address of each `bdata` variable. */
  readonly bitAddressable = new Map<string, number>();
  /** Whole declarations, or nothing, to take the place of single names'. */
  readonly redeclared = new Map<Declared, string>();
  /** Specifiers that only one name of a declaration is to have. */
  readonly qualified = new Map<Declared, string>();

  constructor(unit: CUnit) {
    this.unit = unit;
    this.edits = new TokenEdits(unit.tokens);
  }

  refuse(at: number, message: string, remedy?: string): void {
    this.#report('error', at, message, remedy);
  }

  warn(at: number, message: string, remedy?: string): void {
    this.#report('warning', at, message, remedy);
  }

  /** The translated text. A declaration of several names is split where they now differ. */
  finish(): string {
    const { edits, unit, redeclared, qualified } = this;
    for (const [range, names] of groupBy(unit.declared, ({ specifiers }) => specifiers)) {
      if (!names.some((each) => redeclared.has(each) || qualified.has(each))) continue;
      const specifiers = edits.copy(range);
      edits.replace(range, '');
      for (const declared of names) {
        const [from, to] = declared.declarator;
        const end = unit.tokens.find([',', ';'], to, declared.until);
        const whole = redeclared.get(declared);
        edits.replace(whole === undefined ? end : [from, end + 1], whole ?? ';');
        if (whole === undefined)
          edits.insert(from, `${qualified.get(declared) ?? ''} ${specifiers}`);
      }
    }
    return edits.toString();
  }

  #report(severity: Diagnostic['severity'], at: number, message: string, remedy?: string): void {
    const { file, line } = this.unit.tokens.list[at];
    this.diagnostics.push({ severity, file, line, message, remedy });
  }
}
