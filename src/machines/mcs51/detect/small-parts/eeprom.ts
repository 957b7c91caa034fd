import type { Detected, Detections } from '../../../../core/settings.ts';
import { EEPROMS, isEepromAddress } from '../../../../devices/parts/eeprom.ts';
import { lineName } from '../../board/pins.ts';
import type { Evidence } from '../parts.ts';
import type { I2cBus } from './traffic.ts';

const NAMED = /24L?C(01|02|04|08|16|32|64|128|256|512)(?!\d)/i;

/** Finds a 24Cxx by its address on I2C, or else by a source that names the chip and its pins. */
export function findEeprom({ activity, named }: Evidence): Detections {
  const { i2c, dataPins } = activity.traffic;
  const chip = named.files.flatMap(({ path, text }) => {
    const size = NAMED.exec(`${path}\n${text}`)?.[1];
    return size ? [{ value: `24c${size}`, evidence: `${path} names it` }] : [];
  })[0] as Detected | undefined;
  const bus = i2c.find((each) => ownTransfers(each, chip).length > 0);
  if (bus) {
    const evidence = 'the firmware addresses it there';
    return {
      eeprom: sizeFrom(ownTransfers(bus, chip), chip),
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
  named: Detected | undefined,
): Detected {
  const read = transfers.findIndex(([address], i) => address & 1 && transfers[i - 1]?.length > 1);
  const addressBytes = read < 0 ? undefined : transfers[read - 1].length - 1;
  const isLarge = named && EEPROMS[named.value as keyof typeof EEPROMS][0] > 2048;
  if (named && (!addressBytes || isLarge === (addressBytes === 2))) return named;
  return addressBytes === 2
    ? { value: '24c512', evidence: 'the largest chip that takes two bytes of address' }
    : { value: '24c16', evidence: 'the largest chip that takes one byte of address' };
}
