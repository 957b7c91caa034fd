/** What sets one member of the 8051 family apart from the rest. */
export interface Mcs51Model {
  /** Bytes of internal RAM. */
  readonly ram: 128 | 256;
  /** Bytes that MOVX reaches inside the chip, from address 0. */
  readonly xram: number;
  /** Bytes of RAM on the external bus, unless the board says otherwise. */
  readonly externalRam: number;
  /** Clocks in a machine cycle, unless the board says otherwise. */
  readonly clocksPerCycle: number;
  /**
   * An 8052 adds timer 2. STC's one-clock parts lack it, but can run timers 0 and 1 undivided,
   * and the STC15 makes mode 0 a 16-bit timer that reloads itself.
   */
  readonly timers: '8051' | '8052' | 'stc12' | 'stc15';
  /** Bit 0 of AUXR1 chooses between two data pointers. */
  readonly twoDataPointers: boolean;
  /** The address of port 4, which reads as pulled up and is wired to nothing. */
  readonly port4: number | null;
}

const I8052: Mcs51Model = {
  ram: 256,
  xram: 0,
  externalRam: 0,
  clocksPerCycle: 12,
  timers: '8052',
  twoDataPointers: false,
  port4: null,
};
const STC89: Mcs51Model = { ...I8052, twoDataPointers: true, port4: 0xe8 };
/** These have timings of their own. Two clocks a cycle is an approximation to them. */
const ONE_CLOCK: Mcs51Model = { ...STC89, clocksPerCycle: 2, port4: 0xc0 };

export const MODELS = {
  /** A HEX file does not name its chip, so the default has all the RAM that any could have. */
  generic: { ...STC89, externalRam: 0x10000 },
  '8051': { ...I8052, ram: 128, timers: '8051' },
  '8052': I8052,
  at89s52: { ...I8052, twoDataPointers: true },
  stc89c52rc: { ...STC89, xram: 256 },
  'stc89c58rd+': { ...STC89, xram: 1024 },
  stc12c5a60s2: { ...ONE_CLOCK, xram: 1024, timers: 'stc12' },
  stc15f2k60s2: { ...ONE_CLOCK, xram: 1792, timers: 'stc15' },
} as const satisfies Record<string, Mcs51Model>;

export type Mcs51ModelName = keyof typeof MODELS;

export interface ChipOptions {
  readonly model?: Mcs51ModelName;
  /** In hertz. */
  readonly crystal?: number;
  /** 12 or 6, which the timers follow; or 4, 2 or 1, where they still count every 12 clocks. */
  readonly clocksPerCycle?: number;
  readonly externalRam?: number;
}

export const DEFAULT_CRYSTAL = 12_000_000;
