/** Turns the keys of one case into the typed library's checks. */
import { allOf } from '../../check/cases/groups.ts';
import {
  type ExpectedText,
  MATCHES,
  type MatchOptions,
  tokensOf,
} from '../../check/cases/match.ts';
import { pictureChanges, shows } from '../../check/cases/pictures.ts';
import type { PlayOptions } from '../../check/cases/play.ts';
import { prints } from '../../check/cases/prints.ts';
import type { RunRules } from '../../check/cases/run-rules.ts';
import { type FromSolution, fromSolution } from '../../check/cases/solution.ts';
import { typed } from '../../check/cases/values.ts';
import { calls, requirePlace } from '../../check/mips/calls.ts';
import type { Check } from '../../check/rubric.ts';
import type { RubricField } from './field.ts';
import type { RubricFiles } from './files.ts';
import type { FolderCase } from './folder-cases.ts';
import type { CheckKeys } from './keys.ts';
import { readDuration, readKeys, readLimits, readSettings } from './settings.ts';
import { meansSolution, readExpected, readValue } from './values.ts';

export interface RubricContext {
  readonly files: RubricFiles;
  readonly hasSolution: boolean;
  /** Gathers every setting that the file gives, to be checked at the end. */
  readonly settings: RubricField[];
}

const ANY_OUTPUT = /(?:)/;

const optional = <T>(
  field: RubricField | undefined,
  read: (field: RubricField) => T,
): T | undefined => field && read(field);
/** `mul, div` and `[mul, div]` are the same. */
export const namesOf = (field: RubricField): string[] =>
  field
    .texts()
    .join()
    .match(/[^\s,]+/g) ?? [];

/** `place` is blamed for a mistake of the whole case. */
export function readCase(
  keys: CheckKeys,
  place: RubricField,
  context: RubricContext,
  inFolder?: FolderCase,
): Check['run'] {
  const settings = keys.get('set')?.entries() ?? [];
  context.settings.push(...settings);
  const options: PlayOptions = {
    set: readSettings(settings),
    limits: optional(keys.get('limits'), readLimits),
    input: inFolder ? inFolder.input : readInput(keys, context),
    ...optional(keys.get('seed'), (seed) => ({ seed: seed.integer() })),
  };
  const output = inFolder ? (inFolder.output ?? fromSolution()) : readOutput(keys, context);
  const rules = readRules(keys);
  const hasRules = Object.values(rules).some((rule) => rule !== undefined);
  const call = keys.get('call');
  if (call) return readCall(call, keys, place, context, { ...options, ...rules, output }, hasRules);

  const play = {
    ...options,
    keys: optional(keys.get('keys'), readKeys),
    atMs: optional(keys.get('at'), readDuration),
  };
  const picture = optional(keys.get('picture'), (field) => readPicture(field, keys, play, context));
  if (picture && output === undefined && !hasRules) return picture;
  if (output === undefined && !hasRules && !context.hasSolution) {
    keys.refuseUnused();
    place.refuse('This case expects nothing.', 'Add "output", "contains", "pattern" or "picture".');
  }
  const expected = output ?? (hasRules ? ANY_OUTPUT : fromSolution());
  const printing = prints(expected, { ...play, ...rules, ...readMatch(keys, expected, place) });
  return picture ? allOf([printing, picture]) : printing;
}

function readCall(
  call: RubricField,
  keys: CheckKeys,
  place: RubricField,
  { hasSolution }: RubricContext,
  options: PlayOptions & RunRules & { output?: ExpectedText | FromSolution },
  hasRules: boolean,
): Check['run'] {
  const args = keys.get('args')?.list().map(readValue) ?? [];
  const named = <T>(
    field: RubricField | undefined,
    read: (field: RubricField) => T,
  ): Record<string, T> =>
    Object.fromEntries(
      (field?.entries() ?? []).map((each) => {
        each.blame(() => requirePlace(each.name, args.map(typed)));
        if (/^([vat]\d|s[0-7]|f\d+)$/.test(each.name)) {
          each.refuse(`A register needs its $, as in $${each.name}.`);
        }
        return [each.name, read(each)];
      }),
    );
  const expected = (field: RubricField): ReturnType<typeof readExpected> =>
    readExpected(field, hasSolution);
  const returns = optional(keys.get('returns'), expected);
  const expect = named(keys.get('expect'), expected);
  const strayStores = keys.get('strayStores')?.switch();
  const all = {
    ...options,
    ...(options.output !== undefined && readMatch(keys, options.output, place)),
    args,
    given: named(keys.get('given'), readValue),
    returns,
    expect,
    tolerance: keys.get('tolerance')?.number(),
    mayExit: keys.get('mayExit')?.switch(),
    strayStores,
    mayWrite: strayStores === false ? optional(keys.get('mayWrite'), namesOf) : undefined,
    stackOffset: optional(keys.get('stackOffset'), (field) => Number(field.choice(['0', '16']))),
  };
  const hasResult = [returns, options.output, ...Object.values(expect)].some(
    (each) => each !== undefined,
  );
  if (!hasResult && !hasRules && strayStores !== false) {
    place.refuse('This case expects nothing.', 'Add "returns", "expect" or "output".');
  }
  return place.blame(() => calls(call.text(), all));
}

function readInput(keys: CheckKeys, { files }: RubricContext): string | undefined {
  const [key, field] = keys.nearest(['input', 'inputFile']) ?? [];
  if (key === 'input') return field && linesOf(field);
  return field?.blame(() => files.text(files.find(field.text())));
}

function linesOf(field: RubricField): string {
  if (!field.isList) return field.text();
  return field
    .texts()
    .map((line) => `${line}\n`)
    .join('');
}

function readOutput(
  keys: CheckKeys,
  { files, hasSolution }: RubricContext,
): ExpectedText | FromSolution | undefined {
  const [key, field] = keys.nearest(['output', 'outputFile', 'contains', 'pattern']) ?? [];
  if (!field) return undefined;
  if (key === 'output') return meansSolution(field, hasSolution) ? fromSolution() : linesOf(field);
  if (key === 'contains') return { contains: field.texts() };
  if (key === 'outputFile') return field.blame(() => files.text(files.find(field.text())));
  const pattern = field.text().replace(/\n$/, '');
  try {
    return new RegExp(pattern, 'm');
  } catch (error) {
    return field.refuse(`${(error as Error).message}.`);
  }
}

function readMatch(
  keys: CheckKeys,
  expected: ExpectedText | FromSolution,
  place: RubricField,
): MatchOptions {
  if (expected instanceof RegExp) return {};
  const match = keys.get('match')?.choice(MATCHES);
  const parts = typeof expected === 'object' && 'contains' in expected ? expected.contains : [];
  if ([parts].flat().some((part) => tokensOf(part, match ?? 'lines').length === 0)) {
    place.refuse('A text in "contains" has nothing to compare, so any output would pass.');
  }
  const comparesNumbers = match === 'loose' || match === 'numbers';
  return { match, tolerance: comparesNumbers ? keys.get('tolerance')?.number() : undefined };
}

function readRules(keys: CheckKeys): RunRules {
  const isKept = keys.get('convention')?.switch();
  return {
    budget: keys.get('budget')?.integer(1),
    recursive: optional(keys.get('recursive'), (field) => field.asSwitch() ?? field.text()),
    convention: isKept ? { exempt: optional(keys.get('exempt'), namesOf) ?? [] } : undefined,
    warnings: keys.get('warnings')?.switch() === false ? false : undefined,
    exitStatus: keys.get('exitStatus')?.integer(-Infinity),
  };
}

function readPicture(
  field: RubricField,
  keys: CheckKeys,
  play: PlayOptions,
  { files, hasSolution }: RubricContext,
): Check['run'] {
  const sides = keys.get('area')?.fields(['x', 'y', 'width', 'height']) ?? [];
  const area = Object.fromEntries(
    Array.from(sides, ([name, side]) => [name, side.integer(name.length === 1 ? 0 : 1)]),
  );
  if (field.text().toLowerCase() === 'changes') {
    return pictureChanges({ ...play, area, startKeys: optional(keys.get('startKeys'), readKeys) });
  }
  const options = { ...play, area, wrongDots: keys.get('wrongDots')?.integer() };
  if (meansSolution(field, hasSolution)) return shows(fromSolution(), options);
  return field.blame(() => shows(files.bytes(files.find(field.text())), options));
}
