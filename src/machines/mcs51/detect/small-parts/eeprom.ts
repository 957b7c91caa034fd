import type { Detected, Detections } from '../../../../core/settings.ts';
import {
  addressBytesOf,
  EEPROMS,
  type EepromName,
  isEepromAddress,
} from '../../../../devices/parts/eeprom.ts';
import { Mcs51Board } from '../../board/board.ts';
import { lineName } from '../../board/pins.ts';
import type { PartType } from '../../parts/part.ts';
import type { DetectorInput } from '../parts.ts';
import { type I2cBus, i2cTransfers } from './traffic.ts';

const NAMED = /24L?C(01|02|04|08|16|32|64|128|256|512)(?!\d)/gi;
const TRIAL_CYCLES = 2_000_000;

/** Finds a 24Cxx by its address on I2C, or else by a source that names the chip and its pins. */
export function findEeprom(seen: DetectorInput, wire: PartType['wire']): Detections {
  const { activity, named } = seen;
  const { i2c, dataPins } = activity.traffic;
  const chips = named.files.flatMap(({ path, text }) =>
    Array.from(`${path}\n${text}`.matchAll(NAMED), ([, size]) => ({
      value: `24c${size}`,
      evidence: `${path} names it`,
    })),
  );
  const chip = largestOf(chips, 1) ?? largestOf(chips, 2);
  const bus = i2c.find((each) => ownTransfers(each, chip).length > 0);
  if (bus) {
    const evidence = 'the firmware addresses it there';
    const size =
      sizeFrom(ownTransfers(bus, chip), chips) ??
      sizeFrom(ownTransfers(withAnswers(seen, wire, bus), chip), chips);
    return {
      eeprom: size ?? chip ?? largestWith(1),
      eeprom_scl: { value: lineName(bus.scl), evidence },
      eeprom_sda: { value: lineName(bus.sda), evidence },
    };
  }
  const [scl, sda] = [named.roles.get('scl'), named.roles.get('sda')];
  if (!chip || !scl || !sda || !dataPins.includes(sda.pins[0])) return {};
  return {
    eeprom: chip,
    eeprom_scl: { value: lineName(scl.pins[0]), evidence: scl.evidence },
    eeprom_sda: { value: lineName(sda.pins[0]), evidence: sda.evidence },
  };
}

/** Runs the firmware with a chip on the bus, since some drivers give up where nothing acknowledges. */
function withAnswers({ roms, wiring }: DetectorInput, wire: PartType['wire'], bus: I2cBus): I2cBus {
  const { scl, sda } = bus;
  const part = wire({ eeprom: '24c16', eeprom_scl: lineName(scl), eeprom_sda: lineName(sda) });
  const levels: number[] = [];
  const watcher = { changed: (_: number, now: number) => levels.push(now), read: () => {} };
  new Mcs51Board(roms, { ...wiring, parts: [...wiring.parts, part] }, watcher).run(TRIAL_CYCLES);
  return { scl, sda, transfers: i2cTransfers(levels, scl, sda) };
}

/**
 * Other chips share its addresses. So without a name it takes a read from the first of them, or
 * firmware that gives up there for want of an acknowledgement.
 */
function ownTransfers({ transfers }: I2cBus, named: Detected | undefined): (readonly number[])[] {
  const own = transfers.filter(([address]) => isEepromAddress(address));
  const givesUp = own.every((transfer) => transfer.length === 1 && transfer[0] === 0xa0);
  return named || givesUp || own.some(([address]) => address === 0xa1) ? own : [];
}

/** The write that comes before a read has only an address, so it shows how long addresses are. */
function sizeFrom(
  transfers: readonly (readonly number[])[],
  named: readonly Detected[],
): Detected | undefined {
  const read = transfers.findIndex(([address], i) => address & 1 && transfers[i - 1]?.length > 1);
  if (read < 0) return undefined;
  const addressBytes = transfers[read - 1].length === 3 ? 2 : 1;
  return largestOf(named, addressBytes) ?? largestWith(addressBytes);
}

/** A driver may list the whole family, and in too small a chip one value would overwrite another. */
function largestOf(chips: readonly Detected[], addressBytes: number): Detected | undefined {
  const sizeOf = ({ value }: Detected): number => EEPROMS[value as EepromName][0];
  return chips
    .filter((chip) => addressBytesOf(sizeOf(chip)) === addressBytes)
    .sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function largestWith(addressBytes: number): Detected {
  return addressBytes === 2
    ? { value: '24c512', evidence: 'the largest chip that takes two bytes of address' }
    : { value: '24c16', evidence: 'the largest chip that takes one byte of address' };
}
