/** Settings that a whole course has in common, such as its MIPS dialect. */
import type { SettingInForce, SettingValue, SettingValues } from '../core/settings.ts';

/** By setting: the value that a submission was run with, and then any that fit it as well. */
export type FittingValues = Readonly<Record<string, readonly SettingValue[]>>;

/** Leaves out what the rubric has fixed. */
export function classWideSettings(settings: readonly SettingInForce[]): FittingValues {
  const open = settings.filter(({ classWide, source }) => classWide && source !== 'user');
  return Object.fromEntries(
    open.map(({ name, value, doubt }) => [name, [value, ...(doubt?.others ?? [])]]),
  );
}

/**
 * For each setting, the value that suits the most submissions, or of two such the one that more
 * were run with. If that is a tie too, the class has no value.
 */
export function classSettings(submissions: readonly FittingValues[]): SettingValues {
  const names = new Set(submissions.flatMap((each) => Object.keys(each)));
  const chosen = [...names].flatMap((name) => {
    const lists = submissions.flatMap((each) => (each[name] ? [each[name]] : []));
    const votes = (value: SettingValue): number =>
      lists.filter((list) => list.includes(value)).length * (lists.length + 1) +
      lists.filter(([first]) => first === value).length;
    const [best, next] = [...new Set(lists.flat())].sort((a, b) => votes(b) - votes(a));
    return next !== undefined && votes(next) === votes(best) ? [] : [[name, best] as const];
  });
  return Object.fromEntries(chosen);
}
