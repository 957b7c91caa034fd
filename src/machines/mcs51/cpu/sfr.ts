/** The special function registers and their bits, by their data-book names. */

export const P0 = 0x80;
export const SP = 0x81;
export const DPL = 0x82;
export const DPH = 0x83;
export const PCON = 0x87;
export const TCON = 0x88;
export const TMOD = 0x89;
export const TL0 = 0x8a;
export const TL1 = 0x8b;
export const TH0 = 0x8c;
export const TH1 = 0x8d;
export const AUXR = 0x8e;
export const P1 = 0x90;
export const SCON = 0x98;
export const SBUF = 0x99;
export const P2 = 0xa0;
export const AUXR1 = 0xa2;
export const IE = 0xa8;
export const P3 = 0xb0;
export const IP = 0xb8;
export const T2CON = 0xc8;
export const T2MOD = 0xc9;
export const RCAP2L = 0xca;
export const RCAP2H = 0xcb;
export const TL2 = 0xcc;
export const TH2 = 0xcd;
export const PSW = 0xd0;
export const ACC = 0xe0;
export const B = 0xf0;

export const PORTS: readonly number[] = [P0, P1, P2, P3];

// TCON. Each bit of timer 1 or INT1 is two places above its twin.
export const IT0 = 0x01;
export const IE0 = 0x02;
export const TR0 = 0x10;
export const TF0 = 0x20;
// SCON
export const RI = 0x01;
export const TI = 0x02;
export const RB8 = 0x04;
export const REN = 0x10;
// T2CON
export const CP_RL2 = 0x01;
export const C_T2 = 0x02;
export const TR2 = 0x04;
export const EXEN2 = 0x08;
export const TCLK = 0x10;
export const RCLK = 0x20;
export const EXF2 = 0x40;
export const TF2 = 0x80;
// T2MOD
export const DCEN = 0x01;
export const T2OE = 0x02;
// PCON
export const IDL = 0x01;
export const PD = 0x02;
export const SMOD = 0x80;

// biome-ignore format: a table reads best in rows
const REGISTERS = {
  P0, SP, DPL, DPH, PCON, TCON, TMOD, TL0, TL1, TH0, TH1, AUXR, P1, SCON, SBUF, P2, AUXR1, IE, P3,
  IP, T2CON, T2MOD, RCAP2L, RCAP2H, TL2, TH2, PSW, ACC, B,
};

export const SFR_NAMES: ReadonlyMap<number, string> = new Map(
  Object.entries(REGISTERS).map(([name, address]) => [address, name]),
);

/** From bit 0 up, with `-` where a bit has no name. */
const BITS: readonly (readonly [number, string])[] = [
  [TCON, 'IT0 IE0 IT1 IE1 TR0 TF0 TR1 TF1'],
  [SCON, 'RI TI RB8 TB8 REN SM2 SM1 SM0'],
  [IE, 'EX0 ET0 EX1 ET1 ES ET2 - EA'],
  [IP, 'PX0 PT0 PX1 PT1 PS PT2 - -'],
  [T2CON, 'CP_RL2 C_T2 TR2 EXEN2 TCLK RCLK EXF2 TF2'],
  [PSW, 'P F1 OV RS0 RS1 F0 AC CY'],
];

export const BIT_NAMES: ReadonlyMap<number, string> = new Map(
  BITS.flatMap(([address, names]) =>
    names.split(' ').flatMap((name, i) => (name === '-' ? [] : [[address + i, name] as const])),
  ),
);

/** The direct address of the byte that holds a bit. */
export function byteOfBit(bit: number): number {
  return bit < 0x80 ? 0x20 + (bit >> 3) : bit & 0xf8;
}

export function hex(value: number, digits: number): string {
  return `0x${value.toString(16).toUpperCase().padStart(digits, '0')}`;
}
