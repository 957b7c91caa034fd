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
  /**
   * The LED displays that the code alone shows, because it writes their pins. It must not read the
   * pins given here, which would mean another part on the same pins.
   */
  readonly knownByCode?: { readonly matrix?: string; readonly digits?: string };
  /** Special function registers that firmware has to write before its LEDs light. */
  readonly registers?: readonly number[];
}

const LCD = ['data', 'rs', 'rw', 'e'];

export const KNOWN_BOARDS: readonly KnownBoard[] = [
  {
    name: 'puzhong-16x16',
    title: 'Puzhong 16x16 board',
    values: {
      u1: '74HC595 data=P3.4 clock=P3.6 latch=P3.5 chips=4',
      ...{
        matrix_rows: 'U1.0-15',
        row_level: 'high',
        matrix_columns: 'U1.16-31',
        column_level: 'low',
      },
    },
    recognisedBy: [],
  },
  {
    name: 'puzhong',
    title: 'Puzhong A2',
    values: {
      ...{ data: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7' },
      u1: '74HC595 data=P3.4 clock=P3.6 latch=P3.5',
      u2: '74HC138 address=P2.2-4',
      ...{
        matrix_rows: 'U1.7-0',
        row_level: 'high',
        matrix_columns: 'P0.7-0',
        column_level: 'low',
      },
      ...{ digits: 'U2.7-0', digit_level: 'low', segments: 'P0', segment_level: 'high' },
    },
    // Many other boards have its LCD's pins.
    recognisedBy: [],
    // Its DS1302 answers on P3.4, and its XPT2046 on P3.7.
    knownByCode: { matrix: 'P3.4-7', digits: 'P2.2-4' },
  },
  {
    name: 'kst-51',
    title: 'KST-51',
    values: {
      ...{ data: 'P0', rs: 'P1.0', rw: 'P1.1', e: 'P1.5' },
      u1: '74HC154 address=P1.0-3 oe=P1.4',
      ...{ matrix_rows: 'U1.0-7', row_level: 'low', matrix_columns: 'P0', column_level: 'low' },
      ...{ digits: 'U1.13-8', digit_level: 'low', segments: 'P0', segment_level: 'low' },
    },
    recognisedBy: [LCD],
  },
  {
    name: 'tx-1c',
    title: 'TX-1C',
    values: {
      ...{ data: 'P0', rs: 'P3.5', rw: 'P3.6', e: 'P3.4' },
      u1: '74HC573 data=P0 latch=P2.6',
      u2: '74HC573 data=P0 latch=P2.7',
      ...{ digits: 'U2.0-5', digit_level: 'low', segments: 'U1.0-7', segment_level: 'high' },
    },
    recognisedBy: [LCD],
    knownByCode: { digits: 'P2.6-7' },
  },
  {
    name: 'stc-b',
    title: 'STC-B',
    values: {
      u1: '74HC138 address=P2.0-2 oe=P2.3',
      ...{ digits: 'U1.0-7', digit_level: 'low', segments: 'P0', segment_level: 'high' },
    },
    recognisedBy: [],
    // P0M0, which makes port 0 strong enough.
    registers: [0x94],
  },
];
