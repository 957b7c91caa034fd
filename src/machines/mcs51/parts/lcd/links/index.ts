/**
 * This folder has the buses between the chip and an LCD. Each is a `Link`, which turns pin levels
 * into bytes.
 */
import type { LcdWiring } from '../wiring.ts';
import { I2cLink } from './i2c.ts';
import { Intel8080Link } from './intel-8080.ts';
import type { LcdPort, Link, LinkContext } from './link.ts';
import { MappedLink } from './mapped.ts';
import { ParallelLink } from './parallel.ts';
import { Pcf8574Link } from './pcf8574.ts';
import { SerialLink, SpiLink } from './serial.ts';

interface LinkType {
  /** The settings that it uses. */
  readonly settings: readonly string[];
  readonly Link: new (port: LcdPort, wiring: LcdWiring, context: LinkContext) => Link;
}

export type BusName = 'parallel' | 'mapped' | '8080' | 'serial' | 'spi' | 'i2c' | 'pcf8574';

/** Every bus that an LCD can be on, by the value of the `bus` setting. */
export const LINKS: Readonly<Record<BusName, LinkType>> = {
  parallel: { settings: ['data', 'rs', 'rw', 'e'], Link: ParallelLink },
  mapped: { settings: ['address', 'rs', 'rw'], Link: MappedLink },
  8080: { settings: ['data', 'rs', 'wr', 'rd', 'cs1'], Link: Intel8080Link },
  serial: { settings: ['scl', 'sda', 'cs1'], Link: SerialLink },
  spi: { settings: ['scl', 'sda', 'rs', 'cs1'], Link: SpiLink },
  i2c: { settings: ['scl', 'sda'], Link: I2cLink },
  pcf8574: { settings: ['scl', 'sda'], Link: Pcf8574Link },
};
