/** The system registers that are modelled, by their names in the manual. */

/** Each level has one of these. The hex digits are `CRn`, `CRm` and `op2`. */
const LEVELLED = {
  sctlr: '100',
  actlr: '101',
  ttbr0: '200',
  tcr: '202',
  spsr: '400',
  elr: '401',
  afsr0: '510',
  afsr1: '511',
  esr: '520',
  far: '600',
  mair: 'a20',
  amair: 'a30',
  vbar: 'c00',
};

/** The hex digits are `op0`, `op1`, `CRn`, `CRm` and `op2`. */
const READ_ONLY = {
  midr_el1: '30000',
  mpidr_el1: '30005',
  revidr_el1: '30006',
  id_aa64pfr0_el1: '30040',
  id_aa64pfr1_el1: '30041',
  id_aa64dfr0_el1: '30050',
  id_aa64isar0_el1: '30060',
  id_aa64isar1_el1: '30061',
  id_aa64mmfr0_el1: '30070',
  id_aa64mmfr1_el1: '30071',
  currentel: '30422',
  ccsidr_el1: '31000',
  clidr_el1: '31001',
  ctr_el0: '33001',
  dczid_el0: '33007',
  cntpct_el0: '33e01',
  cntvct_el0: '33e02',
};

const WRITABLE = {
  mdscr_el1: '20022',
  oslar_el1: '20104',
  cpacr_el1: '30102',
  ttbr1_el1: '30201',
  sp_el0: '30410',
  spsel: '30420',
  par_el1: '30740',
  contextidr_el1: '30d01',
  tpidr_el1: '30d04',
  cntkctl_el1: '30e10',
  csselr_el1: '32000',
  nzcv: '33420',
  daif: '33421',
  fpcr: '33440',
  fpsr: '33441',
  tpidr_el0: '33d02',
  tpidrro_el0: '33d03',
  cntfrq_el0: '33e00',
  cntp_tval_el0: '33e20',
  cntp_ctl_el0: '33e21',
  cntp_cval_el0: '33e22',
  cntv_tval_el0: '33e30',
  cntv_ctl_el0: '33e31',
  cntv_cval_el0: '33e32',
  vpidr_el2: '34000',
  vmpidr_el2: '34005',
  hcr_el2: '34110',
  mdcr_el2: '34111',
  cptr_el2: '34112',
  hstr_el2: '34113',
  vttbr_el2: '34210',
  vtcr_el2: '34212',
  sp_el1: '34410',
  tpidr_el2: '34d02',
  cntvoff_el2: '34e03',
  cnthctl_el2: '34e10',
  cnthp_tval_el2: '34e20',
  cnthp_ctl_el2: '34e21',
  cnthp_cval_el2: '34e22',
  scr_el3: '36110',
  cptr_el3: '36112',
  mdcr_el3: '36131',
  sp_el2: '36410',
  tpidr_el3: '36d02',
  cntps_tval_el1: '37e20',
  cntps_ctl_el1: '37e21',
  cntps_cval_el1: '37e22',
  // The cores' own: L2CTLR, L2ECTLR, CPUACTLR and CPUECTLR, which assemblers know only by number.
  s3_1_c11_c0_2: '31b02',
  s3_1_c11_c0_3: '31b03',
  s3_1_c15_c2_0: '31f20',
  s3_1_c15_c2_1: '31f21',
};

export interface SystemRegister {
  readonly name: string;
  /** The lowest exception level that may use it. */
  readonly level: number;
  readonly writable: boolean;
}

/** By `op1`. */
const LEVELS = [1, 1, 1, 0, 2, 2, 3, 1];

function entry(name: string, digits: string): [id: number, SystemRegister] {
  const [op0, op1, CRn, CRm, op2] = [...digits].map((digit) => Number.parseInt(digit, 16));
  const id = ((op0 & 1) << 14) | (op1 << 11) | (CRn << 7) | (CRm << 3) | op2;
  return [id, { name, level: LEVELS[op1], writable: !(name in READ_ONLY) }];
}

/** By the 15 bits that `mrs` and `msr` name them with. */
export const SYSTEM_REGISTERS: ReadonlyMap<number, SystemRegister> = new Map([
  ...Object.entries({ ...READ_ONLY, ...WRITABLE }).map(([name, digits]) => entry(name, digits)),
  ...Object.entries(LEVELLED).flatMap(([name, digits]) =>
    [0, 4, 6].map((op1) => entry(`${name}_el${LEVELS[op1]}`, `3${op1}${digits}`)),
  ),
]);

export function systemRegisterName(id: number): string {
  const numbers = `s${2 + (id >> 14)}_${(id >> 11) & 7}_c${(id >> 7) & 15}_c${(id >> 3) & 15}_${id & 7}`;
  return SYSTEM_REGISTERS.get(id)?.name ?? numbers;
}

/** Names a register that is not modelled. */
export function featureOf(id: number): string {
  const [name, CRn] = [systemRegisterName(id), (id >> 7) & 15];
  if (name.startsWith('s2')) return `the debug registers (${name})`;
  return CRn === 9 ? `the performance monitors (${name})` : `the system register ${name}`;
}

/** What the identification registers of a Cortex-A53 and a Cortex-A72 read. Others read zero. */
export const IDENTIFICATION: Readonly<Record<string, readonly [a53: number, a72?: number]>> = {
  midr_el1: [0x410f_d034, 0x410f_d083],
  mpidr_el1: [0x8000_0000],
  id_aa64pfr0_el1: [0x2222],
  id_aa64dfr0_el1: [0x1030_5106],
  id_aa64isar0_el1: [0x1_0000],
  id_aa64mmfr0_el1: [0x1122, 0x1124],
  ctr_el0: [0x8444_8004, 0x8444_c004],
  dczid_el0: [4],
};
