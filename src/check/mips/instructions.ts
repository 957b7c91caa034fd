/** Rules on the instructions of an assembled MIPS program, so comments and macros hide nothing. */
import { quote, UsageError } from '../../core/diagnostic.ts';
import { didYouMean } from '../../core/spelling.ts';
import { helpFor } from '../../machines/mips/assembler/index.ts';
import { DIALECTS } from '../../machines/mips/dialect.ts';
import type { MipsImage, Place } from '../../machines/mips/image.ts';
import { decode } from '../../machines/mips/instructions/index.ts';
import { standalone } from '../cases/groups.ts';
import { type Check, requireKnown } from '../rubric.ts';
import type { Submission } from '../submission.ts';
import { Verdict } from '../verdict.ts';

export interface InstructionRules {
  /** None may be written, nor be part of a pseudo-instruction. */
  readonly banned?: readonly string[];
  /** Each must be written, or be part of a pseudo-instruction. */
  readonly required?: readonly string[];
  /** False allows only the instructions that the processor has. */
  readonly pseudoInstructions?: boolean;
}

interface Use {
  readonly place: Place;
  readonly basic: string | undefined;
  /** The form of the pseudo-instruction that it is part of, such as `li rd, imm`. */
  readonly pseudo: string | undefined;
}

const MOST_SHOWN = 30;

let mnemonics: ReadonlySet<string> | undefined;

/** Gives an instruction's name in lower case. Throws a UsageError if no dialect has it. */
export function mnemonicNamed(name: string): string {
  mnemonics ??= new Set(
    Object.values(DIALECTS)
      .flatMap(helpFor)
      .flatMap((help) => (help.kind === 'directive' ? [] : help.name)),
  );
  const lower = name.toLowerCase();
  if (mnemonics.has(lower)) return lower;
  throw new UsageError(
    `There is no instruction ${quote(name)}. ${didYouMean(lower, mnemonics) ?? ''}`.trim(),
  );
}

/** A check of the instructions in the student's own files. It does not run them. */
export function usesInstructions(rules: InstructionRules): Check['run'] {
  requireKnown(rules, ['banned', 'required', 'pseudoInstructions'], 'usesInstructions');
  const [banned, required] = [rules.banned, rules.required].map((names = []) =>
    names.map(mnemonicNamed),
  );
  const breach = ({ basic = '', pseudo }: Use): string | undefined => {
    const written = writtenName({ basic, pseudo });
    if (banned.includes(written)) return `${written} is not allowed.`;
    if (banned.includes(basic)) return `${written} assembles to ${basic}, which is not allowed.`;
    if (pseudo === undefined || rules.pseudoInstructions !== false) return undefined;
    return `"${pseudo}" is a pseudo-instruction, and those are not allowed.`;
  };
  return standalone((submission: Submission) => {
    const uses = usesIn(submission.start().mips.machine.image).filter(
      ({ place }) => !submission.suppliedFiles.has(place.file),
    );
    const lines = new Set(
      uses.flatMap((use) => {
        const problem = breach(use);
        return problem ? [`Line ${use.place.line} of ${use.place.file}: ${problem}`] : [];
      }),
    );
    const missing = required
      .filter((name) => !uses.some((use) => use.basic === name || writtenName(use) === name))
      .map((name) => `The program must use ${name}, and does not.`);
    const [first, ...others] = [...lines, ...missing];
    if (first === undefined) return;
    const unshown = others.splice(MOST_SHOWN).length;
    if (unshown > 0) others.push(`And ${unshown} more.`);
    throw new Verdict('failed', first, { text: others.join('\n') || undefined });
  });
}

function writtenName({ basic = '', pseudo }: Omit<Use, 'place'>): string {
  return pseudo?.split(' ')[0] ?? basic;
}

function usesIn({ text }: MipsImage): Use[] {
  return text.flatMap(({ words, places, pseudoForms }) =>
    places.map((place, i) => ({
      place,
      basic: decode(words[i])?.mnemonic,
      pseudo: pseudoForms[i],
    })),
  );
}
