/** Declarations of variables that Keil accepts and SDCC does not, and where variables go. */
import { type CType, type Declared, isRecord, KEIL_MEMORIES } from './c-types.ts';
import type { TokenRange } from './tokens.ts';
import type { Translation } from './translation.ts';

/** Keil takes `char a[];` for an extern, and lets an extern that leaves things out follow the definition. */
export function translateExterns({ unit, edits, redeclared, qualified }: Translation): void {
  for (const declared of unit.declared) {
    const { type, words, scope, initialiser, parameters, at } = declared;
    if (
      scope !== 'file' ||
      initialiser ||
      parameters ||
      words.has('typedef') ||
      redeclared.has(declared)
    )
      continue;
    const isUnsized = type.kind === 'array' && unit.tokens.join([at + 1, at + 3]) === '[ ]';
    if (!isUnsized && !words.has('extern')) continue;
    if (unit.lookUp(at)) redeclared.set(declared, '');
    else if (!words.has('extern') && !words.has('static')) qualified.set(declared, 'extern');
    // Keil does not mind if the length differs from that of the definition further down.
    const isDefined = unit.declared.some(
      (each) => each.name === declared.name && each.initialiser && each.scope === 'file',
    );
    if (isDefined && unit.tokens.text(at + 1) === '[')
      edits.replace([at + 2, unit.tokens.skip(at + 1) - 1], '');
  }
}

export function translateInitialisers(translation: Translation): void {
  const { unit, edits } = translation;
  for (const { name, type, initialiser, scope } of unit.declared) {
    if (!initialiser) continue;
    const [from, to] = initialiser;
    if (unit.tokens.text(from) === '{') fill(translation, type, unit.tokens.items(from));
    else if (type.kind === 'array' && /^\d/.test(unit.tokens.text(from))) {
      // Keil takes `char digits[10] = 0` for a list of one.
      edits.insert(from, '{');
      edits.insert(to, '}');
    } else if (isRecord(type) && scope === 'block' && unit.tokens.text(to) === ';') {
      // SDCC assigns structures, but does not initialise one from another.
      edits.insert(from - 1, `; ${name}`);
    }
  }
}

/** Puts in the inner braces that C lets a flat list leave out. Gives the index of the next item. */
function fill(
  translation: Translation,
  type: CType,
  items: readonly TokenRange[],
  first = 0,
): number {
  const { unit, edits } = translation;
  let next = first;
  for (let i = 0; next < items.length; i++) {
    const part = partOf(type, i);
    const start = unit.tokens.text(items[next][0]);
    if (!part || /^[.[]$/.test(start)) break;
    const isString = start.startsWith('"') && part.kind === 'array' && 'size' in part.of;
    if (start === '{') fill(translation, part, unit.tokens.items(items[next][0]));
    if (start === '{' || isString || !partOf(part, 0)) next++;
    else {
      edits.insert(items[next][0], '{');
      next = Math.max(next + 1, fill(translation, part, items, next));
      edits.insert(items[next - 1][1], '}');
    }
  }
  return next;
}

function partOf(type: CType, index: number): CType | undefined {
  if (type.kind === 'array') return index >= type.length ? undefined : type.of;
  return isRecord(type) && (type.kind === 'struct' || index === 0)
    ? type.members[index]?.type
    : undefined;
}

/** Whether a declaration says which memory its variable is in, or one that its pointer points into. */
function namesMemory({ unit }: Translation, { words, declarator }: Declared): boolean {
  const text = `${[...words].join(' ')} ${unit.tokens.join(declarator)}`;
  return /\b(?:__)?(?:code|[bipx]?data)\b/.test(text);
}

export function moveArrays(translation: Translation): void {
  const { unit, qualified } = translation;
  for (const declared of unit.declared) {
    const { type, words, scope, attributes } = declared;
    const isPlain = type.kind === 'array' && type.of.kind !== 'pointer' && /file|block/.test(scope);
    const isPlaced =
      namesMemory(translation, declared) || words.has('const') || attributes.has('_at_');
    if (isPlain && !isPlaced && !words.has('typedef'))
      qualified.set(declared, `${qualified.get(declared) ?? ''} __xdata`);
  }
}

/** A local table in code stays there, and any other local variable goes on the stack. */
export function placeLocals({ unit, edits, qualified }: Translation): void {
  for (const declared of unit.declared) {
    const { scope, words, specifiers, type } = declared;
    if (scope !== 'block' || type.kind === 'pointer' || words.has('static') || words.has('extern'))
      continue;
    const memory = unit.tokens.find(KEIL_MEMORIES, ...specifiers);
    if (words.has('code')) qualified.set(declared, 'static');
    else if (memory < specifiers[1]) edits.replace(memory, '');
  }
}
