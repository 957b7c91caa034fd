/** The registers of the system control coprocessor (15) and of VFP, for one core with no MMU. */
import type { Engine } from '../../../engine/index.ts';
import { GenericTimer } from '../arm/generic-timer.ts';
import { type CpuBoard, unsupported } from '../cpu.ts';
import { VFP_CONTROLS } from './instructions/coprocessors.ts';
import { MODE } from './modes.ts';
import { BANKS } from './registers.ts';

/**
 * By `opc1`, `CRn`, `CRm` and `opc2` as hex digits, or for 64 bits by `opc1` and `CRm`. The generic
 * timer's go by their A64 names.
 */
const NAMES: Readonly<Record<string, string>> = {
  '0000': 'midr',
  '0001': 'ctr',
  '0005': 'mpidr',
  '2000': 'csselr',
  '0100': 'sctlr',
  '0101': 'actlr',
  '0102': 'cpacr',
  '0110': 'scr',
  '0112': 'nsacr',
  '0200': 'ttbr0',
  '0201': 'ttbr1',
  '0202': 'ttbcr',
  '0300': 'dacr',
  '0500': 'dfsr',
  '0501': 'ifsr',
  '0600': 'dfar',
  '0602': 'ifar',
  '0704': 'wfi',
  '1902': 'l2ctlr',
  '0a20': 'prrr',
  '0a21': 'nmrr',
  '0c00': 'vbar',
  '0c01': 'mvbar',
  '0d01': 'contextidr',
  '0d02': 'tpidrurw',
  '0d03': 'tpidruro',
  '0d04': 'tpidrprw',
  '0e00': 'cntfrq',
  '0e10': 'cntkctl',
  '0e20': 'cntp_tval_el0',
  '0e21': 'cntp_ctl_el0',
  '0e30': 'cntv_tval_el0',
  '0e31': 'cntv_ctl_el0',
  '4000': 'vpidr',
  '4005': 'vmpidr',
  '4100': 'hsctlr',
  '4110': 'hcr',
  '4112': 'hcptr',
  '4113': 'hstr',
  '4c00': 'hvbar',
  '4e10': 'cnthctl',
  '4e20': 'cnthp_tval_el2',
  '4e21': 'cnthp_ctl_el2',
  '0e': 'cntpct_el0',
  '1e': 'cntvct_el0',
  '2e': 'cntp_cval_el0',
  '3e': 'cntv_cval_el0',
  '4e': 'cntvoff_el2',
  '6e': 'cnthp_cval_el2',
  '1f': 'cpuectlr',
};
/** The other identification registers read zero. Cache and TLB operations and barriers do nothing. */
const WITHOUT_EFFECT = /^([01]0|[04][78])..$|^[0-2][5-6c]$/;
const PERFORMANCE_MONITORS = /^(09[c-e]|0fc).$/;
const STORED = [...Object.values(NAMES), ...Object.values(VFP_CONTROLS)];

/** What each core's registers read at first. An ARM1176 has no MPIDR, and gives its MIDR for it. */
const AT_RESET: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  arm1176: { midr: 0x410f_b767, mpidr: 0x410f_b767, ctr: 0x1d15_2152, sctlr: 0x5_0078 },
  'cortex-a7': { midr: 0x410f_c075, mpidr: 0x8000_0f00, ctr: 0x8444_8003, sctlr: 0xc5_0878 },
  'cortex-a53': { midr: 0x410f_d034, mpidr: 0x8000_0000, ctr: 0x8444_8004, sctlr: 0xc5_0838 },
  'cortex-a72': { midr: 0x410f_d083, mpidr: 0x8000_0000, ctr: 0x8444_c004, sctlr: 0xc5_0838 },
};
const READ_ONLY = ['midr', 'mpidr', 'ctr', 'fpsid'];
const SCTLR = { checksAlignment: 2, highVectors: 1 << 13, allowsUnaligned: 1 << 22 };
/** The bits of SCTLR and HSCTLR that turn on what is not modelled. The last two are for handlers. */
const REFUSED_BITS = { 'the MMU': 1, 'big-endian data': 1 << 25, 'Thumb code': 1 << 30 };
const HIGH_VECTORS = 0xffff_0000;
const VECTOR_BASES: Readonly<Record<number, string>> = { [MODE.mon]: 'mvbar', [MODE.hyp]: 'hvbar' };

/** The digits of the register that `mrc` or `mcr` names, or that `mrrc` or `mcrr` does. */
export function digitsOf(word: number, isWide: boolean): string {
  const numbers = isWide
    ? [word >> 4, word]
    : [(word >> 21) & 7, word >> 16, word, (word >> 5) & 7];
  return numbers.map((number) => (number & 15).toString(16)).join('');
}

/** Empty for a register that does nothing, and undefined for one that is not modelled. */
export function controlName(digits: string): string | undefined {
  return NAMES[digits] ?? (WITHOUT_EFFECT.test(digits) ? '' : undefined);
}

/** Names a register that is not modelled, by the instruction that uses it. */
export function featureOf(digits: string, instruction: string): string {
  const kind = PERFORMANCE_MONITORS.test(digits) ? 'the performance monitors' : 'a system register';
  return `${kind} (${instruction})`;
}

export class SystemControl {
  readonly stored = new Uint32Array(STORED.length);
  readonly timer: GenericTimer;
  readonly #board: CpuBoard;
  readonly #ignoredBits: Uint32Array;

  constructor(engine: Engine, board: CpuBoard) {
    this.timer = new GenericTimer(board);
    this.#board = board;
    this.#ignoredBits = engine.view(Uint32Array, BANKS.ignoredBits);
  }

  /** An ARM1176 faults on an unaligned word or half only if it is asked to. */
  get checksAlignment(): boolean {
    return (this.read('sctlr') & SCTLR.checksAlignment) !== 0;
  }

  /** Where the exception vectors of a mode start. */
  vectorBase(mode: number): number {
    const own = VECTOR_BASES[mode];
    if (!own && this.read('sctlr') & SCTLR.highVectors) return HIGH_VECTORS;
    return (this.read(own ?? 'vbar') & ~0x1f) >>> 0;
  }

  reset(): void {
    const { part, counter } = this.#board;
    this.timer.reset();
    STORED.forEach((name, i) => {
      this.stored[i] = AT_RESET[part][name] ?? 0;
    });
    this.write('cntfrq', counter.hertz);
    this.write('sctlr', this.read('sctlr'));
  }

  read(name: string): number {
    return Number(BigInt.asUintN(32, this.readWide(name)));
  }

  readWide(name: string): bigint {
    return this.timer.read(name) ?? BigInt(this.stored[STORED.indexOf(name)] ?? 0);
  }

  write(name: string, value: number | bigint): void {
    if (!name || READ_ONLY.includes(name) || this.timer.write(name, BigInt(value))) return;
    const low = Number(BigInt.asUintN(32, BigInt(value)));
    for (const [feature, bit] of Object.entries(REFUSED_BITS)) {
      if (name.endsWith('sctlr') && low & bit) unsupported(feature);
    }
    if (name === 'sctlr') {
      this.#ignoredBits[0] = low & (SCTLR.checksAlignment | SCTLR.allowsUnaligned) ? 0 : 3;
    }
    this.stored[STORED.indexOf(name)] = low;
  }
}
