import type { Extension } from '@codemirror/state';
import { languageNamed } from '../../../../load/kinds.ts';
import { type HelpContext, helpFor } from './help.ts';
import { assemblySyntax, C } from './languages.ts';

/**
 * C files are C for any CPU. Other files are in the named language, or without one are plain text.
 * Only a project that is being edited has a `context`, and so gets help.
 */
export function extensionsFor(
  path: string,
  languageName: string | undefined,
  context?: HelpContext,
): Extension {
  if (/\.[ch]$/i.test(path)) return C;
  const language = languageNamed(languageName);
  return language ? [assemblySyntax(language), context ? helpFor(language, context) : []] : [];
}
