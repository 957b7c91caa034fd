/**
 * This folder finds the parts that firmware reads from: a clock, an EEPROM, and those that are only
 * named. All have a data pin that the code both writes and reads, so most firmware needs no search.
 */
import { I2cTarget } from '../../../../devices/parts/i2c.ts';
import { bitOf, maskOf, pinsOf } from '../../board/pins.ts';
import type { Rom } from '../../cpu/rom.ts';
import { type CodeScan, scanCode } from '../code-scan.ts';
import { PinRecorder, type Trace } from '../pin-recorder.ts';

/** What firmware sent on the buses that it drives bit by bit. */
export interface Traffic {
  readonly trace: Trace;
  /** The pins that bit instructions both write and read. */
  readonly dataPins: readonly number[];
  /** The pins that bit instructions write. */
  readonly controlPins: readonly number[];
  readonly i2c: readonly I2cBus[];
}

export interface I2cBus {
  readonly scl: number;
  readonly sda: number;
  /** Each starts with its address byte. */
  readonly transfers: readonly (readonly number[])[];
}

/** Cycles and events: enough to get past a title screen. */
const RUN = [3_000_000, 60_000] as const;

/** `known` is a recording that has been made already, and `scan` goes with it. */
export function watchTraffic(rom: Rom, known: PinRecorder, scan: CodeScan): Traffic {
  let recorder = known;
  const isShort = known.cycles < RUN[0] && known.levels.length < RUN[1];
  if (isShort && dataPinsOf(scan).length > 0) {
    recorder = new PinRecorder(rom);
    recorder.run(...RUN);
  }
  const code = recorder === known ? scan : scanCode(rom, recorder.sites);
  const [dataPins, controlPins] = [dataPinsOf(code), pinsOf(code.outputs)];
  const i2c = dataPins.flatMap((sda) => findI2c(recorder, sda, controlPins) ?? []);
  return { trace: recorder, dataPins, controlPins, i2c };
}

function dataPinsOf({ reads, outputs }: CodeScan): number[] {
  const single = [...reads.values()].map(pinsOf).filter(({ length }) => length === 1);
  return pinsOf(maskOf(single.flat()) & outputs);
}

/** Takes the clock with which this pin makes the most transfers. */
function findI2c(trace: Trace, sda: number, clocks: readonly number[]): I2cBus | undefined {
  return clocks
    .filter((scl) => scl !== sda)
    .map((scl) => ({ scl, sda, transfers: i2cTransfers(trace.levels, scl, sda) }))
    .filter(({ scl, transfers }) => transfers.length > 0 && isI2cClock(trace, scl, sda))
    .sort((a, b) => b.transfers.length - a.transfers.length)[0];
}

/** On I2C, data changes while the clock is high only at a start or a stop, which are rare. */
function isI2cClock({ levels }: Trace, scl: number, sda: number): boolean {
  let [clocks, conditions, changes] = [0, 0, 0];
  for (let i = 1; i < levels.length; i++) {
    const changed = levels[i] ^ levels[i - 1];
    const isHigh = (levels[i] & bitOf(scl)) !== 0;
    if (changed & bitOf(scl)) clocks += Number(isHigh);
    else if (changed & bitOf(sda) && isHigh) conditions++;
    else if (changed & bitOf(sda)) changes++;
  }
  return changes > 0 && clocks >= 3 * conditions;
}

export function i2cTransfers(levels: readonly number[], scl: number, sda: number): number[][] {
  const transfers: number[][] = [];
  const target = new I2cTarget({
    addressed: (byte) => transfers.push([byte]) > 0,
    received: (byte) => transfers.at(-1)?.push(byte),
  });
  for (const each of levels) target.drive((each & bitOf(scl)) !== 0, (each & bitOf(sda)) !== 0);
  return transfers;
}
