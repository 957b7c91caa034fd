/** Turns one entry of a rubric file's `checks` into checks. */
import { allOf, inProportion } from '../../check/cases/groups.ts';
import { mnemonicNamed, usesInstructions } from '../../check/mips/instructions.ts';
import type { Check, ManualCheck } from '../../check/rubric.ts';
import type { Files, Supplied } from '../../check/supplied-files.ts';
import { VISIBILITIES } from '../../check/visibility.ts';
import { type Diagnostic, quote } from '../../core/diagnostic.ts';
import { namesOf, type RubricContext, readCase } from './case.ts';
import type { RubricField } from './field.ts';
import type { RubricFiles } from './files.ts';
import { casesIn } from './folder-cases.ts';
import { CASE_KEYS, CHECK_KEYS, CheckKeys, RUN_KEYS } from './keys.ts';

export interface PlacedCheck {
  readonly check: Check | ManualCheck;
  /** Where it is written. */
  readonly place: Pick<Diagnostic, 'file' | 'line'>;
}

/** `supplied` is what the whole rubric supplies. */
export function readChecks(
  entry: RubricField,
  defaults: CheckKeys,
  context: RubricContext,
  supplied: Supplied,
): PlacedCheck[] {
  const keys = new CheckKeys(entry.fields(CHECK_KEYS), defaults);
  const name = keys.get('name')?.text().trim();
  const visibility = keys.get('visibility')?.choice(VISIBILITIES);
  const points = keys.get('points')?.number() ?? 1;
  const marked = keys.get('manual');
  const manual = marked && (marked.asSwitch() ?? (marked.text().trim() || true));
  if (manual) {
    if (!name) entry.refuse('This check has no name.');
    keys.refuseUnused();
    return [{ place: entry.place, check: { name, points, visibility, manual } }];
  }
  const common = {
    points,
    ...readSupplied(keys.get('files'), keys.get('main'), context.files, supplied.files),
  };
  const rules = readInstructionRules(keys);
  const [kind, field] = keys.nearest(['cases', 'folder']) ?? [];
  let checks: PlacedCheck[];
  if (field && kind === 'folder') {
    const { files, hasSolution } = context;
    const cases = field.blame(() => casesIn(files, files.find(field.text()), hasSolution));
    if (cases.length === 0) field.refuse(`${quote(field.text())} has no NAME.in or NAME.out file.`);
    checks = cases.map((each) => ({
      place: each.place,
      check: {
        ...common,
        name: name ? `${name}: ${each.name}` : each.name,
        // A visibility that was meant for the other cases must not bring a hidden one to light.
        visibility:
          each.isHidden && (visibility ?? 'visible') === 'visible' ? 'after_published' : visibility,
        run: allOf([...rules, readCase(keys, field, context, each)]),
      },
    }));
  } else {
    const runs = [...rules];
    if (field) runs.push(readGroup(field, keys, context));
    else if (keys.hasOwn(RUN_KEYS)) runs.push(readCase(keys, entry, context));
    if (runs.length === 0) {
      entry.refuse(
        'This check has nothing to check.',
        'Add "output", "call", "picture" or a rule.',
      );
    }
    if (!name) entry.refuse('This check has no name.');
    checks = [{ place: entry.place, check: { ...common, name, visibility, run: allOf(runs) } }];
  }
  keys.refuseUnused();
  return checks;
}

function readGroup(field: RubricField, outer: CheckKeys, context: RubricContext): Check['run'] {
  const cases = field.list().map((each) => {
    const keys = new CheckKeys(each.fields(CASE_KEYS), outer);
    const run = readCase(keys, each, context);
    keys.refuseUnused();
    return run;
  });
  if (cases.length === 0) field.refuse('There are no cases here.');
  return outer.get('partial')?.switch() === false ? allOf(cases) : inProportion(cases);
}

function readInstructionRules(keys: CheckKeys): Check['run'][] {
  const [banned, required] = [keys.get('banned'), keys.get('required')].map((field) =>
    field?.list().flatMap((each) => each.blame(() => namesOf(each).map(mnemonicNamed))),
  );
  const pseudoInstructions = keys.get('pseudoInstructions')?.switch();
  if (!banned?.length && !required?.length && pseudoInstructions !== false) return [];
  return [usesInstructions({ banned, required, pseudoInstructions })];
}

/** `files` lists files and folders, or gives each file the name that the program knows it by. */
export function readSupplied(
  listed: RubricField | undefined,
  named: RubricField | undefined,
  disk: RubricFiles,
  inherited: Files = {},
): Supplied {
  const read = (field: RubricField): Files =>
    field.blame(() => disk.contents(disk.find(field.text())));
  const renamed = (field: RubricField): Files => ({
    [field.name]: field.blame(() => disk.bytes(disk.find(field.text()))),
  });
  const parts = (listed?.list() ?? []).flatMap((each) =>
    each.isMap ? each.entries().map(renamed) : [read(each)],
  );
  const files: Files = Object.assign({}, ...parts);
  if (!named) return listed ? { files } : {};
  const wanted = named.text().toLowerCase();
  const main = Object.keys({ ...inherited, ...files }).find(
    (path) => path.toLowerCase() === wanted,
  );
  if (main !== undefined) return { files, main };
  const added = read(named);
  if (Object.keys(added).length !== 1) named.refuse('main must be one file.');
  return { files: { ...files, ...added }, main: Object.keys(added)[0] };
}
