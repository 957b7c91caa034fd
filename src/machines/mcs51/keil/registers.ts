/** The names that the chip makers' headers give to registers and their bits, from the data sheets. */
import { BIT_NAMES, SFR_NAMES } from '../cpu/sfr.ts';

/** A register's direct address or its address in external RAM, or a bit's address. */
export interface NamedRegister {
  readonly kind: 'sfr' | 'xdata' | 'bit';
  readonly address: number;
}

/** Each hexadecimal address is followed by the names at it and after it. `/` joins synonyms. */
const STC_1T = `84: S4CON S4BUF 8F: INT_CLKO/WAKE_CLKO/AUXR2/INTCLKO
  91: P1M1 P1M0 P0M1 P0M0 P2M1 P2M0 CLK_DIV/PCON2 9A: S2CON S2BUF BRT P1ASF A1: BUS_SPEED P_SW1
  AA: WKTCL WKTCH S3CON S3BUF TA IE2 B1: P3M1 P3M0 P4M1 P4M0 IP2 IP2H
  BA: P_SW2 P4SW ADC_CONTR ADC_RES ADC_RESL C0: P4 WDT_CONTR IAP_DATA IAP_ADDRH IAP_ADDRL IAP_CMD
  IAP_TRIG IAP_CONTR P5 P5M1 P5M0 P6M1 P6M0 SPSTAT SPCTL SPDAT
  D1: T4T3M/T3T4M T4H T4L T3H T3L T2H T2L CCON CMOD CCAPM0 CCAPM1 CCAPM2 E1: P7M1 P7M0
  E6: CMPCR1 CMPCR2 P6 CL CCAP0L CCAP1L CCAP2L F2: PCA_PWM0 PCA_PWM1 PCA_PWM2
  F8: P7 CH CCAP0H CCAP1H CCAP2H`;
const STC_1T_BITS = 'AD: EADC ELVD BD: PADC PLVD PPCA D8: CCF0 CCF1 CCF2 DE: CR CF';
const FAMILIES = {
  standard: {
    bytes:
      '82: DP0L DP0H DP1L DP1H 8F: CKCON A6: WDTRST B1: IEN1 C0: P4 A8: IEN0 B7: IPH0 IPL0 9A: BRL BDRCON',
    bits: '',
  },
  stc89: {
    bytes: 'C0: XICON E1: WDT_CONTR ISP_DATA ISP_ADDRH ISP_ADDRL ISP_CMD ISP_TRIG ISP_CONTR P4',
    bits: 'C0: IT2 IE2 EX2 PX2 IT3 IE3 EX3 PX3',
  },
  stc15: { bytes: STC_1T, bits: STC_1T_BITS },
  stc8: {
    bytes: `${STC_1T} 9D: LIRTRIM IRTRIM DE: ADCCFG IP3 E3: DPS DPL1 DPH1 EF: AUXINTIF F5: IAP_TPS FF: RSTCFG
      FE00: CKSEL/CLKSEL CLKDIV HIRCCR XOSCCR IRC32KCR MCLKOCR FE10: P0PU P1PU P2PU P3PU P4PU P5PU
      FE80: I2CCFG I2CMSCR I2CMSST I2CSLCR I2CSLST I2CSLADR I2CTXD I2CRXD I2CMSAUX`,
    bits: STC_1T_BITS,
  },
};
const COMMON = {
  bytes: 'A9: SADDR B7: IPH B9: SADEN',
  bits: '90: T2 T2EX B0: RXD TXD INT0 INT1 T0 T1 WR RD D1: FL',
};

export type ChipFamily = keyof typeof FAMILIES;

export function isFamily(name: string): name is ChipFamily {
  return Object.hasOwn(FAMILIES, name);
}

/** The family that a header's or an include file's name stands for, if it is a chip's. */
export function familyOf(header: string): ChipFamily | undefined {
  if (/^stc(?:89|90)/i.test(header)) return 'stc89';
  if (/^(?:stc|ai)8/i.test(header)) return 'stc8';
  if (/^(?:stc|iap)1[0125]/i.test(header)) return 'stc15';
  return /^(?:regx?_?[c2-5]|at89|89[cs]|80c?[35]\d|c8051f|mod5\d|w7[78])/i.test(header)
    ? 'standard'
    : undefined;
}

export function registersOf(family: ChipFamily): ReadonlyMap<string, NamedRegister> {
  const names = new Map<string, NamedRegister>();
  const add = (isBit: boolean, address: number, name: string): void => {
    names.set(name, { kind: isBit ? 'bit' : address > 0xff ? 'xdata' : 'sfr', address });
  };
  for (const [address, name] of SFR_NAMES) add(false, address, name);
  for (const [address, name] of BIT_NAMES) add(true, address, name);
  for (const [kind, list] of [COMMON, FAMILIES[family]].flatMap((each) => Object.entries(each))) {
    let address = 0;
    for (const word of list.match(/\S+/g) ?? []) {
      if (word.endsWith(':')) address = Number.parseInt(word, 16) - 1;
      else for (const name of word.split('/')) add(kind === 'bits', address, name);
      address++;
    }
  }
  for (const [name, { address }] of [...names].filter(([name]) => /^(?:P\d|ACC|B)$/.test(name))) {
    for (let bit = 0; bit < 8; bit++) {
      for (const pin of [`${name}_${bit}`, name + bit]) add(true, address + bit, pin);
    }
  }
  return names;
}
