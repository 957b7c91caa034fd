import type { SettingValues } from '../../../core/settings.ts';

/** A teaching board. It says how its parts are wired, but attaches none: few programs use them all. */
export interface KnownBoard {
  /** The value of the `board` setting. */
  readonly name: string;
  readonly title: string;
  /** Values for its chip, and for the settings of its parts other than those that attach them. */
  readonly values: SettingValues;
  /** Sets of settings. It is recognised when all of one set are detected with its values. */
  readonly recognisedBy: readonly (readonly string[])[];
}

const LCD = ['data', 'rs', 'rw', 'e'];

export const KNOWN_BOARDS: readonly KnownBoard[] = [
  {
    name: 'kst-51',
    title: 'KST-51',
    values: { data: 'P0', rs: 'P1.0', rw: 'P1.1', e: 'P1.5' },
    recognisedBy: [LCD],
  },
  {
    name: 'tx-1c',
    title: 'TX-1C',
    values: { data: 'P0', rs: 'P3.5', rw: 'P3.6', e: 'P3.4' },
    recognisedBy: [LCD],
  },
];
