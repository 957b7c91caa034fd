/** Names the parts that firmware expects and Dotcade does not have. */
import { bitOf, interruptPins, lineName, pinsOf } from '../../board/pins.ts';
import type { Site, Warning } from '../../board/warnings.ts';
import { hex } from '../../cpu/sfr.ts';
import { vectorOf } from '../../peripherals/interrupts.ts';
import type { Activity } from '../activity.ts';
import type { Trace } from '../pin-recorder.ts';
import type { SourceHints } from '../source.ts';

/** The first and last address of each, as they are on the wire. */
const I2C_CHIPS: readonly (readonly [number, number, string])[] = [
  [0x46, 0x47, 'a BH1750 light sensor or a PCF8574 port expander'],
  [0x40, 0x4f, 'a PCF8574 port expander'],
  [0x70, 0x77, 'a PCF8574A port expander'],
  [0x80, 0x81, 'an SHT2x humidity sensor'],
  [0x90, 0x9f, 'a PCF8591 converter or an LM75 thermometer'],
  [0xa2, 0xa3, 'a PCF8563 clock'],
  [0xa6, 0xa7, 'an ADXL345 accelerometer'],
  [0xd0, 0xd1, 'a DS1307 or DS3231 clock, or an MPU6050'],
  [0xec, 0xef, 'a BMP180 or BMP280 barometer'],
];

/** By what the source calls a pin that the firmware reads. */
const NAMED_PINS: readonly (readonly [RegExp, string])[] = [
  [/^ir(_?(in|red|ed|rx|pin|out|data))?$|infrared/i, 'an infrared receiver'],
  [/^echo/i, 'an ultrasonic distance sensor'],
  [/dht|^dat_?11$/i, 'a DHT11 or DHT22 humidity sensor'],
  [/18b20|^dq$/i, 'a DS18B20 thermometer'],
  [/^eoc$|^adc?_?(do|dout|out|dio|eoc)$|xpt2046/i, 'an analogue-to-digital converter'],
];

/** The registers that start the units of STC's chips. */
const STC_UNITS: ReadonlyMap<number, string> = new Map([
  [0xbc, "the chip's analogue-to-digital converter"],
  [0xc6, "the chip's own flash as an EEPROM"],
  [0xe6, "the chip's own flash as an EEPROM"],
  [0xcf, "the chip's own SPI unit"],
]);

/** An STC8 has more in xdata, once it has written P_SW2. */
const P_SW2 = 0xba;
const STC8_UNITS: ReadonlyMap<number, string> = new Map([
  [0xfe03, "an STC8's register for its crystal"],
  [0xfe04, "an STC8's register for its 32 kHz clock"],
  [0xfe82, "an STC8's own I2C unit"],
  [0xfe84, "an STC8's own I2C unit"],
]);

/** `answered` has the pins of the parts that are attached. */
export function missingParts(
  activity: Activity,
  named: SourceHints,
  answered: number,
): (Warning & Site)[] {
  const { trace, dataPins, i2c } = activity.traffic;
  const { reads, registers, pointers } = activity.scan;
  // A pin that no instruction reads is an interrupt's.
  const readerOf = (pin: number): number =>
    [...reads].find(([, pins]) => pins & bitOf(pin))?.[0] ??
    vectorOf(bitOf(pin) === interruptPins(1) ? 0 : 2);
  const byPin = new Map<number, string>();
  for (const pin of dataPins) {
    if (isOneWire(trace, bitOf(pin)))
      byPin.set(pin, 'a one-wire sensor, such as a DS18B20 or DHT11,');
  }
  const read = [...reads.values(), activity.scan.interrupts].flatMap(pinsOf);
  for (const pin of read) {
    const [, kind] =
      NAMED_PINS.find(([name]) => name.test(named.names.get(bitOf(pin)) ?? '')) ?? [];
    if (kind) byPin.set(pin, kind);
  }
  const onI2c = i2c.flatMap(({ sda, transfers }) => {
    const addresses = new Set(transfers.map(([address]) => address & 0xfe));
    // An attached part on the bus accounts for one address, or for an EEPROM's several.
    if (answered & bitOf(sda) && new Set([...addresses].map((each) => each >> 4)).size < 2)
      return [];
    return [...addresses].flatMap((address) => {
      const [, , chip] =
        I2C_CHIPS.find(([first, last]) => address >= first && address <= last) ?? [];
      return chip
        ? [
            [
              `${chip}, at I2C address ${hex(address, 2)} on ${lineName(sda)}`,
              readerOf(sda),
            ] as const,
          ]
        : [];
    });
  });
  const parts = new Map([
    ...[...byPin]
      .filter(([pin]) => !(answered & bitOf(pin)))
      .map(([pin, kind]) => [`${kind} on ${lineName(pin)}`, readerOf(pin)] as const),
    ...onI2c,
    ...unitsIn(STC_UNITS, registers),
    ...(registers.has(P_SW2) ? unitsIn(STC8_UNITS, pointers) : []),
  ]);
  return [...parts].map(([part, at]) => ({
    at,
    message: `This firmware seems to use ${part}. Dotcade does not have that.`,
    remedy: 'Nothing answers there, so the firmware may wait for ever or show a wrong value.',
  }));
}

/** The units whose registers are used, each with an instruction that does so. */
function unitsIn(
  units: ReadonlyMap<number, string>,
  used: ReadonlyMap<number, number>,
): [string, number][] {
  return [...used].flatMap(([register, at]) => {
    const unit = units.get(register);
    return unit ? [[unit, at]] : [];
  });
}

/** Such a sensor is woken by a long low pulse, and answers at once on the same pin. */
function isOneWire({ levels, times, reads }: Trace, pin: number): boolean {
  return levels.some((level, i) => {
    const isPulse = i >= 2 && (level & ~levels[i - 1]) === pin && level === levels[i - 2];
    const cycles = times[i] - times[i - 1];
    return isPulse && reads[i] === pin && cycles >= 400 && cycles < 200_000;
  });
}
