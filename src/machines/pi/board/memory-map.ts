/** Where each peripheral lies, and the bus that carries a load or store to it. */
import type { Peripheral } from '../../../devices/pi/peripheral.ts';
import type { Device, Range } from '../../../engine/index.ts';

/** From the peripheral base. */
export const OFFSETS = {
  systemTimer: 0x3000,
  interrupts: 0xb200,
  armTimer: 0xb400,
  mailbox: 0xb880,
  power: 0x10_0000,
  pwmClock: 0x10_10a0,
  rng: 0x10_4000,
  gpio: 0x20_0000,
  pl011: 0x20_1000,
  pwm: 0x20_c000,
  miniUart: 0x21_5000,
} as const;

/** What a board has and Dotcade lacks, as its name, offset and size. Using one stops the program. */
export const UNMODELLED: readonly (readonly [string, number, number])[] = [
  ['DMA', 0x7000, 0x1000],
  ['DMA', 0xe0_5000, 0x100],
  ['the SD card', 0x20_2000, 0x100],
  ['the SD card', 0x30_0000, 0x100],
  ['the SD card', 0x34_0000, 0x100],
  ['I2S audio', 0x20_3000, 0x100],
  ['SPI', 0x20_4004, 4],
  ['SPI', 0x20_4100, 0xf00],
  ['SPI', 0x21_5080, 0x80],
  ['I2C', 0x20_5000, 0x1000],
  ['I2C', 0x80_4000, 0x2000],
  ["the Pi 4's extra UARTs", 0x20_1400, 0x800],
  ['USB', 0x98_0000, 0x8_0000],
  ['the 3D graphics unit', 0xc0_0000, 0x1_0000],
  ['PCI Express and USB', -0xb0_0000, 0x1_0000],
  ['Ethernet', -0xa8_0000, 0x1_0000],
];

/**
 * What a program can go on without, after a warning: its name, offset and size, and what it reads as.
 * Clocks and PWM make only sound or light, and SPI matters only once its data register is used.
 */
export const IGNORED: readonly (readonly [string, number, number, number])[] = [
  ['the clocks of other peripherals than the PWM', 0x10_1000, 0x1000, 0],
  ["the Pi 4's second PWM", 0x20_c800, 0x100, 0x2],
  ['SPI', 0x20_4000, 0x100, 0x5_0000],
];

export interface Mapping extends Range {
  readonly peripheral: Peripheral;
  /** Whether a narrow store here keeps the rest of its word. Elsewhere the rest is zero. */
  readonly hasByteFields?: (offset: number) => boolean;
}

/** Registers that do nothing but call `touched`. */
export function absentPeripheral(touched: () => void, value = 0): Peripheral {
  return {
    read: () => {
      touched();
      return value;
    },
    write: touched,
    predict: () => undefined,
  };
}

/** The first mapping that holds an address gets it, so the last must cover the whole window. */
export function busOf(window: Range, mappings: readonly Mapping[], stored: () => void): Device {
  const find = (address: number): Mapping => {
    let index = 0;
    while (address < mappings[index].start || address >= mappings[index].end) index++;
    return mappings[index];
  };
  return {
    ignores(address, size, value) {
      const { start, peripheral } = find(address);
      return size === 4 && peripheral.ignores?.(address - start, value) === true;
    },
    start: window.start,
    end: window.end,
    load(address) {
      const { start, peripheral } = find(address);
      return peripheral.read((address - start) & ~3) >>> (8 * (address & 3));
    },
    store(address, size, value) {
      const { start, peripheral, hasByteFields } = find(address);
      const offset = (address - start) & ~3;
      const shift = 8 * (address & 3);
      if (size === 4 && peripheral.ignores?.(offset, value)) return;
      const isMerged = size < 4 && hasByteFields?.(offset);
      const rest = isMerged ? peripheral.read(offset) & ~((2 ** (8 * size) - 1) << shift) : 0;
      peripheral.write(offset, (rest | (value << shift)) >>> 0);
      stored();
    },
    counterAt(address) {
      const { start, peripheral } = find(address);
      return peripheral.counterAt?.(address - start);
    },
    predict(address) {
      const { start, peripheral } = find(address);
      const reading = peripheral.predict((address - start) & ~3);
      const scale = 2 ** (8 * (address & 3));
      return reading && scale > 1 ? (tick) => Math.floor(reading(tick) / scale) : reading;
    },
  };
}
