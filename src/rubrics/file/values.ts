/** The arguments and results of a function case, as a rubric file writes them. */

import { type FromSolution, fromSolution } from '../../check/cases/solution.ts';
import { ARRAY_TYPES, blank, STORAGE_TYPES, typed, type Value } from '../../check/cases/values.ts';
import { quote } from '../../core/diagnostic.ts';
import type { RubricField } from './field.ts';

const FORMS = ['float', 'double', 'char', 'address', 'space', 'zeros', ...ARRAY_TYPES] as const;

/** Whether it is the word `solution`, with no quotes. That is refused if the rubric has none. */
export function meansSolution(field: RubricField, hasSolution: boolean): boolean {
  if (field.bare?.toLowerCase() !== 'solution') return false;
  requireSolution(field, hasSolution);
  return true;
}

function requireSolution(field: RubricField, hasSolution: boolean): void {
  if (hasSolution) return;
  field.refuse(
    'The rubric has no model solution.',
    'Name its file with "solution:" at the top. If you mean the word itself, put it in quotes.',
  );
}

export function readExpected(field: RubricField, hasSolution: boolean): Value | FromSolution {
  if (meansSolution(field, hasSolution)) return fromSolution();
  const isTyped = field.isMap && field.entries().some(({ name }) => /^solution$/i.test(name));
  if (!isTyped) return readValue(field);
  requireSolution(field, hasSolution);
  const fields = field.fields(['solution', 'count']);
  const [type, count] = [
    fields.get('solution')?.choice(STORAGE_TYPES),
    fields.get('count')?.integer(),
  ];
  field.blame(() => blank(type ?? 'word', count));
  return fromSolution(type, count);
}

export function readValue(field: RubricField): Value {
  const value = field.isMap ? readForm(field) : field.isList ? readArray(field) : readScalar(field);
  field.blame(() => typed(value));
  return value;
}

function readScalar(field: RubricField): Value {
  const number = field.asNumber();
  if (number) return number.isReal ? { float: number.value } : number.value;
  if (/^(true|false)$/i.test(field.bare ?? '')) return Number(field.switch());
  const text = field.text();
  // Such as 1,000 or 0x1G, which was surely not meant for a string.
  if (/^[-+]?\d[\d,. ]*$|^0x/i.test(field.bare ?? '')) {
    field.refuse(`${quote(text)} is not a number.`, 'If it is a string, put it in quotes.');
  }
  return text;
}

/** A list of lists is a matrix, row after row. */
function elementsOf(field: RubricField): RubricField[] {
  return field.isList ? field.list().flatMap(elementsOf) : [field];
}

function readArray(field: RubricField): Value {
  const values = elementsOf(field).map(readScalar);
  if (values.length > 0 && values.every((each) => typeof each === 'string')) return values;
  if (values.every((each) => typeof each === 'number')) return values;
  return { floats: elementsOf(field).map((each) => each.number(-Infinity)) };
}

function readForm(field: RubricField): Value {
  const [[form, inner] = [], other] = field.fields(FORMS);
  if (!form || !inner || other) field.refuse('A value has one type, as in { bytes: [1, 2] }.');
  switch (form) {
    case 'float':
      return { float: inner.number(-Infinity) };
    case 'double':
      return { double: inner.number(-Infinity) };
    case 'address':
      return { address: inner.text() };
    case 'space':
      return { space: inner.integer() };
    case 'zeros':
      return { zeros: inner.integer() };
    case 'char':
      if (inner.text().length !== 1) inner.refuse('A char is one character.');
      return inner.text().charCodeAt(0);
    default:
      return { [form]: elementsOf(inner).map((each) => each.number(-Infinity)) };
  }
}
