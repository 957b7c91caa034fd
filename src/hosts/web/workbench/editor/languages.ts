import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { c } from '@codemirror/legacy-modes/mode/clike';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import type { Language } from '../../../../core/language.ts';

/** A name, number or register, as the assembler divides a line. */
export const WORD = /[\p{L}\d_.$%]+/u;
const LABEL = new RegExp(`^${WORD.source}[ \\t]*:`, 'u');
const FIRST_WORD = new RegExp(`^${WORD.source}`, 'u');

/** Whatever follows a line's labels is its instruction or macro, so this needs no table. */
export function assemblySyntax({
  comment,
  otherComments,
  isRegister,
  directives,
  ignoresCase = false,
}: Language): Extension {
  return StreamLanguage.define({
    startState: () => ({ inOperands: false, inComment: false }),
    languageData: { commentTokens: { line: comment }, wordChars: '.$%', ignoresCase },
    token(stream, state) {
      if (stream.sol()) state.inOperands = false;
      if (stream.eatSpace()) return null;
      if (state.inComment || (otherComments && stream.match('/*'))) {
        state.inComment = !stream.match(/^.*?\*\//);
        if (state.inComment) stream.skipToEnd();
        return 'comment';
      }
      if (stream.match(comment) || (otherComments && stream.match(otherComments))) {
        stream.skipToEnd();
        return 'comment';
      }
      if (stream.match(/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'/)) return 'string';
      if (!state.inOperands && stream.match(LABEL)) return 'labelName';
      if (!stream.match(FIRST_WORD)) {
        stream.next();
        return null;
      }
      const word = stream.current();
      const isFirst = !state.inOperands;
      state.inOperands = true;
      if (/^\d/.test(word)) return 'number';
      if (isFirst && (/^[.$]/.test(word) || directives?.test(word))) return 'meta';
      if (!isFirst) return isRegister(word) ? 'atom' : null;
      // In `LED EQU P1.0`, the first word is a name and the second is the directive.
      const next = /^\s+(\w+)\s+\S/.exec(stream.string.slice(stream.pos))?.[1] ?? '';
      state.inOperands = !directives?.test(next);
      return state.inOperands ? 'keyword' : 'labelName';
    },
  });
}

export const C = StreamLanguage.define(c);

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: 'code-comment' },
    { tag: tags.string, class: 'code-string' },
    { tag: tags.labelName, class: 'code-label' },
    { tag: tags.number, class: 'code-number' },
    { tag: [tags.meta, tags.typeName], class: 'code-directive' },
    { tag: tags.atom, class: 'code-register' },
    { tag: tags.keyword, class: 'code-keyword' },
  ]),
);
