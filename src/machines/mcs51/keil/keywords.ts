/** Keil's keywords, in SDCC's spelling and in SDCC's places. */
import { type Declared, KEIL_MEMORIES } from './c-types.ts';
import type { Translation } from './translation.ts';
import type { CUnit } from './unit.ts';

export const USE_KEIL = 'Tick "Create HEX File" in Keil, build, and open that HEX file instead.';

const spelling = (word: string): string => (word === 'bdata' ? '__data' : `__${word}`);

/** Whether a file has a declaration that SDCC would refuse and Keil would not. */
export function hasKeilSyntax({ declared, tokens, plainWords }: CUnit): boolean {
  const keywords = ['bit', 'sbit', 'sfr', 'sfr16', ...KEIL_MEMORIES].filter(
    (word) => !plainWords.has(word),
  );
  return declared.some(
    ({ name, words, attributes, specifiers, declarator }) =>
      (name !== '' &&
        declarator[0] === specifiers[1] &&
        keywords.some((word) => words.has(word))) ||
      [...attributes.values()].some(([at]) => /^(?:[a-z]|_at_|_task_)/.test(tokens.text(at - 1))),
  );
}

export function translateKeywords(translation: Translation): void {
  const { unit, edits } = translation;
  for (const word of ['bit', ...KEIL_MEMORIES]) {
    if (unit.plainWords.has(word)) continue;
    for (const at of unit.uses.get(word) ?? []) edits.replace(at, spelling(word));
  }
  for (const declared of unit.declared) {
    moveMemory(translation, declared);
    translateAttributes(translation, declared);
    const { scope, specifiers, isUntyped } = declared;
    const isFirst = declared.declarator[0] === specifiers[1];
    const isDeclaration = specifiers[0] < specifiers[1] || scope === 'file';
    if (isUntyped && isFirst && isDeclaration && scope !== 'parameter')
      edits.replace(specifiers[1], `int ${edits.copy([specifiers[1], specifiers[1] + 1])}`);
  }
}

/**
 * In Keil, `code char *p` is a pointer that is kept in code, where in SDCC it points there. A
 * parameter's own memory is left out, since SDCC wants a prototype and its function to agree on it.
 */
function moveMemory({ unit, edits }: Translation, declared: Declared): void {
  const { tokens, plainWords } = unit;
  const { specifiers, declarator, at, scope, type } = declared;
  const isMemory = (index: number): boolean =>
    KEIL_MEMORIES.includes(tokens.text(index)) && !plainWords.has(tokens.text(index));
  let first = specifiers[0];
  while (/^(?:typedef|static|extern|const|volatile)$/.test(tokens.text(first))) first++;
  const isLeading = isMemory(first) && first < specifiers[1] - 1;
  const isPointer = tokens.text(declarator[0]) === '*';
  // Every function is in code, and SDCC refuses to be told so.
  if (tokens.text(declarator[0]) === '(' && isMemory(declarator[0] + 1))
    edits.replace(declarator[0] + 1, '');
  if (scope === 'parameter' || scope === 'member') {
    if (type.kind === 'array') return;
    if (isMemory(at - 1) && tokens.text(at) !== '(') edits.replace(at - 1, '');
    if (isLeading && !isPointer) edits.replace(first, '');
  } else if (isLeading && declared.words.has('typedef') && tokens.text(first) === 'data') {
    // The variables of this type may then move to xdata, if they do not fit.
    edits.replace(first, '');
  } else if (isLeading && isPointer && !declared.parameters) {
    edits.replace(first, '');
    if (!isMemory(at - 1)) edits.insert(at, spelling(tokens.text(first)));
  }
}

/** `using` goes: a handler that keeps to bank 0 saves its registers, and may call any function. */
function translateAttributes(translation: Translation, { attributes }: Declared): void {
  const { unit, edits } = translation;
  for (const [from, to] of attributes.values()) {
    const word = unit.tokens.text(from - 1);
    if (word === 'interrupt')
      edits.replace([from - 1, to], `__interrupt(${unit.tokens.join([from, to])})`);
    else if (word === 'reentrant') edits.replace(from - 1, '__reentrant');
    else if (/^(?:using|small|compact|large)$/.test(word)) edits.replace([from - 1, to], '');
    else if (word === '_task_') {
      translation.refuse(
        from - 1,
        "This is a task of RTX51, Keil's operating system, which SDCC lacks.",
        USE_KEIL,
      );
    }
  }
}
