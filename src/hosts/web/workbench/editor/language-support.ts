import type { Extension } from '@codemirror/state';
import { type HelpContext, mipsHelp } from './help.ts';
import { C, MCS51, MIPS } from './languages.ts';

interface LanguageSupport {
  readonly syntax: Extension;
  /** Completion, hover help and links, for a project that is being edited. */
  help?(context: HelpContext): Extension;
}

/** By the name that a kind of program, or its debug target, gives its language. */
const LANGUAGES = new Map<string | undefined, LanguageSupport>([
  ['mips', { syntax: MIPS, help: mipsHelp }],
  ['mcs51', { syntax: MCS51 }],
]);

/** C files are C for any CPU. Other files are in `language`, or without one are plain text. */
export function extensionsFor(
  path: string,
  language: string | undefined,
  context?: HelpContext,
): Extension {
  if (/\.[ch]$/i.test(path)) return C;
  const { syntax = [], help } = LANGUAGES.get(language) ?? {};
  return [syntax, (context && help?.(context)) ?? []];
}
