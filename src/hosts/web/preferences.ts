import * as z from 'zod/mini';
import type { SettingValues } from '../../core/settings.ts';
import { type Preference, preference } from './store.ts';

export const muted = preference('muted', z.boolean(), false);
export const safeColours = preference('safeColours', z.boolean(), false);

const ChoicesSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

/** The settings that the user last chose for a program. */
export function rememberedChoices(name: string): Preference<SettingValues> {
  return preference(`settings ${name}`, ChoicesSchema, {});
}
