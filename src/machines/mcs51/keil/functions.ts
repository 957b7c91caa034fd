/** What Keil allows of functions and SDCC does not: loose prototypes, and structures as arguments. */
import { type Declared, isRecord } from './c-types.ts';
import { libraryPrototype, MATHS } from './library.ts';
import { operandAt, targetOf } from './operands.ts';
import type { TokenRange } from './tokens.ts';
import type { Translation } from './translation.ts';

/** A function of the program, in the file that has its body. */
export interface FunctionDefinition {
  readonly translation: Translation;
  readonly declared: Declared;
}

/** Gives every parameter a type, and passes a structure as a pointer to what is then copied. */
export function translateParameters({ unit, edits }: Translation): void {
  for (const { parameters, body } of unit.declared) {
    if (!parameters) continue;
    const { list, oldStyle } = parameters;
    for (const parameter of list) {
      const { name, at, specifiers, type } = parameter;
      const typed = oldStyle?.list.find((each) => each.name === name);
      if (typed)
        edits.replace(at, `${edits.copy(typed.specifiers)} ${edits.copy(typed.declarator)}`);
      else if (parameter.isUntyped && name) edits.insert(parameter.declarator[0], 'int');
      // SDCC wants a prototype and its function to agree on whether a value is const.
      const constAt = unit.tokens.find(['const'], ...specifiers);
      if ('size' in type && constAt < specifiers[1]) edits.replace(constAt, '');
      if (!isRecord(type)) continue;
      if (name) edits.replace(at, `*__${name}`);
      else edits.insert(at, '*');
      const copy = edits.copy(specifiers).replace(/\bconst\b/, '');
      if (body) edits.insert(body[0] + 1, `${copy} ${name}; ${name} = *__${name};`);
    }
    if (oldStyle) edits.replace(oldStyle.range, '');
  }
}

/** Declares each function before it is called, and as it is defined. */
export function translateCalls(
  translation: Translation,
  definitions: readonly FunctionDefinition[],
): void {
  const { unit, edits } = translation;
  const { tokens } = unit;
  const definitionOf = (name: string): FunctionDefinition | undefined => {
    const named = definitions.filter(({ declared }) => declared.name === name);
    return (
      named.find((each) => each.translation === translation) ??
      named.find(({ declared }) => !declared.words.has('static'))
    );
  };
  for (const declared of unit.declared) {
    const { name, parameters, body, specifiers, declarator } = declared;
    if (name === 'putchar' && parameters && definitions.some(usesStandardOutput)) {
      const argument = parameters.list[0]?.name ?? '';
      edits.replace([specifiers[0], declarator[1]], `int putchar(int ${argument})`);
    } else if (parameters && !body) {
      const definition = definitionOf(name);
      if (definition && isLoose(declared, definition))
        edits.replace([parameters.open, declarator[1]], parametersOf(definition));
    }
  }
  for (const [name, uses] of unit.uses) {
    const calls = uses.filter((at) => tokens.text(at + 1) === '(');
    const caller = calls.length > 0 && !unit.lookUp(calls[0]) && unit.functionAt(calls[0]);
    const definition = calls.length > 0 ? definitionOf(name) : undefined;
    if (caller && !definition && MATHS.test(name)) {
      for (const at of calls) edits.replace(at, `${name}f`);
    } else if (caller) {
      edits.insert(
        caller.specifiers[0],
        definition ? prototypeOf(definition) : (libraryPrototype(name) ?? ''),
      );
    }
    for (const at of calls) {
      const { list = [] } = (definition?.declared ?? unit.lookUp(at))?.parameters ?? {};
      passArguments(translation, at, list);
    }
  }
}

/** Keil lets a prototype have no parameters, or others than its function has. */
function isLoose({ parameters }: Declared, definition: FunctionDefinition): boolean {
  // The definition's own type names may not be known where the prototype stands.
  const words = definition.declared.parameters?.list.flatMap((each) => [...each.words]) ?? [];
  const isPlain = words.every((word) => /^(?:char|short|int|long|float|(?:un)?signed)$/.test(word));
  return (
    parameters?.list.length === 0 ||
    (isPlain && !/struct|union|enum/.test(parametersOf(definition)))
  );
}

/** Keil's linker ignores letter case, so `Main` is `main`, and `lcd_init` may call `LCD_Init`. */
export function matchLetterCase(translations: readonly Translation[]): void {
  const defined = translations.flatMap(({ unit }) =>
    unit.functions.filter(({ words }) => !words.has('static')).map(({ name }) => name),
  );
  const spellings = new Map([...defined, 'main'].map((name) => [name.toLowerCase(), name]));
  for (const { unit, edits } of translations) {
    for (const { name, at, parameters, body } of unit.declared) {
      const spelling = spellings.get(name.toLowerCase());
      const isOther =
        spelling === 'main'
          ? !defined.includes('main')
          : !body && !defined.includes(name) && !unit.functions.some((each) => each.name === name);
      if (!parameters || !spelling || !isOther) continue;
      for (const use of unit.uses.get(name) ?? []) edits.replace(use, spelling);
      if (!unit.declares(spelling)) edits.replace(at, spelling);
    }
  }
}

function passArguments(translation: Translation, call: number, list: readonly Declared[]): void {
  const { unit, edits } = translation;
  const given = unit.tokens.items(call + 1);
  for (const [i, { type, words, name, declarator, isUntyped }] of list.entries()) {
    const isNone = !name && declarator[0] === declarator[1] && (words.has('void') || isUntyped);
    if (given[i] && isRecord(type)) edits.insert(given[i][0], '&');
    if (given[i] && type.kind === 'pointer') narrowPointer(translation, given[i], list[i]);
    if (given[i] || isNone) continue;
    edits.insert(unit.tokens.skip(call + 1) - 1, i > 0 ? ', 0' : '0');
    translation.warn(
      call,
      `${unit.tokens.text(call)} is called with too few arguments, so 0 is passed.`,
    );
  }
}

/** Keil lets a generic pointer stand for one into a named memory, where SDCC wants a cast. */
function narrowPointer(
  translation: Translation,
  [from, to]: TokenRange,
  { words, type }: Declared,
): void {
  const memory = ['code', 'data', 'idata', 'pdata', 'xdata'].find((word) => words.has(word));
  const argument = operandAt(translation, from);
  const isPointer = argument.end === to && argument.type?.kind === 'pointer';
  if (memory && isPointer && targetOf(type)?.kind !== 'pointer')
    translation.edits.insert(from, `(void __${memory} *)`);
}

function usesStandardOutput({ translation }: FunctionDefinition): boolean {
  return translation.unit.declares('vprintf');
}

function parametersOf({ translation, declared }: FunctionDefinition): string {
  const { parameters, declarator } = declared;
  return parameters?.list.length
    ? translation.edits.copy([parameters.open, declarator[1]])
    : '(void)';
}

function prototypeOf({ translation, declared }: FunctionDefinition): string {
  const { specifiers, declarator, attributes } = declared;
  const head = translation.edits.copy([specifiers[0], declarator[1]]);
  return `${head}${attributes.has('reentrant') ? ' __reentrant' : ''};`;
}
