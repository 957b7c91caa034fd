import { maskOf } from '../../board/pins.ts';
import { chipOf, OUTPUTS } from './lines.ts';
import { LOGIC_CHIP_KINDS, type LogicChip, type WiredChip } from './logic-chips.ts';

/** A line, and whether it lights its LEDs when high. */
export interface LedLine {
  readonly line: number;
  readonly activeHigh: boolean;
}

/** The pins and the logic chips on them: everything that drives LED lines. */
export class Logic {
  /** The state of each chip. */
  readonly devices: readonly WiredChip['device'][];
  readonly #chips: readonly { chip: WiredChip; inputs: number; oe: number; bit: number }[];
  readonly #wired: readonly (WiredChip | undefined)[];
  readonly #oe: readonly number[];

  /** `chips` has U1 at index 1, and so on. */
  constructor(chips: readonly (LogicChip | undefined)[]) {
    this.#wired = chips.map((chip) => chip && LOGIC_CHIP_KINDS[chip.kind].wire(chip));
    this.#oe = chips.map((chip) => maskOf(chip?.pins.oe ?? []));
    this.#chips = this.#wired.flatMap((chip, number) => {
      const inputs = maskOf(Object.values(chips[number]?.pins ?? {}).flat());
      return chip ? [{ chip, inputs, oe: this.#oe[number], bit: 1 << number }] : [];
    });
    this.devices = this.#chips.map(({ chip }) => chip.device);
  }

  /** Gives a bit for each chip whose outputs may have changed. */
  change(before: number, levels: number): number {
    const changed = before ^ levels;
    const chips = this.#chips;
    let moved = 0;
    for (let i = 0; i < chips.length; i++) {
      const { chip, inputs, oe, bit } = chips[i];
      if (changed & inputs && (chip.change(before, levels) || changed & oe)) moved |= bit;
    }
    return moved;
  }

  /** Gives a function that finds which of these lines are active, as bits in words of 32. */
  reader(lines: readonly LedLine[]): (levels: number) => Int32Array {
    const words = Math.ceil(lines.length / 32);
    const active = new Int32Array(words);
    const bytes = [...new Set(lines.map(({ line }) => line >> 3))].map((byte) => {
      // For each value of the byte, the lines that it makes active.
      const table = new Int32Array(256 * words);
      lines.forEach(({ line, activeHigh }, index) => {
        for (let value = 0; line >> 3 === byte && value < 256; value++) {
          const isHigh = ((value >> (line & 7)) & 1) === 1;
          if (isHigh === activeHigh) table[value * words + (index >> 5)] |= 1 << index;
        }
      });
      const chip = chipOf(8 * byte);
      const outputs = this.#wired[chip]?.device.outputs ?? null;
      return { table, outputs, at: byte % (OUTPUTS / 8), oe: this.#oe[chip] ?? 0 };
    });
    return (levels) => {
      for (let word = 0; word < words; word++) {
        let bits = 0;
        for (let i = 0; i < bytes.length; i++) {
          const { table, outputs, at, oe } = bytes[i];
          const value = outputs ? outputs[at] : (levels >> (8 * at)) & 0xff;
          if (!(oe & levels)) bits |= table[value * words + word];
        }
        active[word] = bits;
      }
      return active;
    };
  }
}
