import { EEPROMS, Eeprom, type EepromName } from '../../../devices/parts/eeprom.ts';
import { I2cTarget } from '../../../devices/parts/i2c.ts';
import { choice, lineOf, pin } from '../board/pin-settings.ts';
import { bitOf } from '../board/pins.ts';
import { findEeprom } from '../detect/small-parts/eeprom.ts';
import { microsecondsOf, type Part, type PartType } from './part.ts';

export const EEPROM: PartType = {
  title: 'EEPROM',
  settings: [
    choice('eeprom', 'Chip', 'An EEPROM on I2C. It starts erased.', [
      'none',
      ...Object.keys(EEPROMS),
    ]),
    pin('eeprom_scl', 'SCL', 'Its clock.'),
    pin('eeprom_sda', 'SDA', 'Its data.'),
  ],
  wire(values) {
    const [scl, sda] = ['eeprom_scl', 'eeprom_sda'].map((name) => bitOf(lineOf(values, name)));
    return {
      pins: scl | sda,
      build: ({ chip }) =>
        new WiredEeprom(new Eeprom(values.eeprom as EepromName, microsecondsOf(chip)), scl, sda),
    };
  },
  detect: (evidence) => findEeprom(evidence, EEPROM.wire),
};

class WiredEeprom implements Part {
  readonly eeprom: Eeprom;
  readonly watches: number;
  private readonly target: I2cTarget;
  readonly #sda: number;

  constructor(eeprom: Eeprom, scl: number, sda: number) {
    this.eeprom = eeprom;
    this.watches = scl | sda;
    this.target = new I2cTarget(eeprom);
    this.#sda = sda;
  }

  change(_before: number, levels: number): void {
    this.target.drive((levels & this.watches & ~this.#sda) !== 0, (levels & this.#sda) !== 0);
  }

  pulled(): number {
    return this.target.pullsLow ? this.#sda : 0;
  }
}
