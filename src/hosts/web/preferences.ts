import * as z from 'zod/mini';
import type { SettingValues } from '../../core/settings.ts';
import { choicesFor, SAFE_COLOURS } from '../storage/preferences.ts';
import { type Preference, preference } from './store.ts';

export const muted = preference('muted', z.boolean(), false);
export const safeColours = preference(...SAFE_COLOURS);

export function rememberedChoices(name: string): Preference<SettingValues> {
  return preference(...choicesFor(name));
}
