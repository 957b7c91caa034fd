import type { Choices, SettingInForce } from '../../core/settings.ts';

/**
 * The names of the remembered pad buttons that do not fit the firmware's keys as they are now. The
 * buttons that were freed for them go too, or those would be left with no pin.
 */
export function staleBindings(remembered: Choices, settings: readonly SettingInForce[]): string[] {
  const buttons = settings.filter(({ name, candidates }) => candidates && name in remembered);
  const isFreed = ({ name }: SettingInForce): boolean => remembered[name] === 'none';
  const misfits = buttons.filter(
    (each) => !isFreed(each) && !each.candidates?.includes(String(remembered[each.name])),
  );
  return misfits.length === 0
    ? []
    : [...misfits, ...buttons.filter(isFreed)].map(({ name }) => name);
}
