import { Random } from '../../src/core/random.ts';
import { CS1, CS2, E, Ks0108, RS, RST, RW } from '../../src/devices/displays/ks0108.ts';
import { Chip } from '../../src/machines/mcs51/cpu/chip.ts';
import { SP } from '../../src/machines/mcs51/cpu/sfr.ts';

/** By bit of port 2, and of port 1, as the example's README has them. */
const LCD_PINS = [0, 0, RST, CS1, CS2, RW, RS, E];
const KEY_PINS = { up: 0x02, down: 0x04, left: 0x08, right: 0x10, start: 0x20 };
const RESET_US = 500;
const BOUNCE_US = [0, 300, 1100, 1500, 2600, 4100, 5000];

/**
 * The example Snake's board, as unforgiving as a real one: RAM is random at power-up, the LCD is
 * busy after each transfer, and keys bounce. A Player can run it like a machine.
 */
export class StrictBoard {
  now = 0;
  status = 'running';
  controls = Object.keys(KEY_PINS).map((name) => ({ name }));
  faults = new Set();
  lcd = new Ks0108();
  #pins = 0x3f;
  #readyAt = 0;
  #keys = 0xff;
  #bounces = [];

  constructor(rom, { model, crystal = 12e6, busyUs, readable }) {
    const micros = (us) => Math.ceil((us * crystal) / 12e6);
    const strobe = () => {
      const before = this.#pins;
      const pins = LCD_PINS.reduce((all, pin, i) => all | (chip.latch(2) & (1 << i) ? pin : 0), 0);
      const isBusy = chip.cycles < this.#readyAt;
      if (pins & RST && before & pins & E) this.faults.add('a pin changed while E was high');
      if (pins & ~before & E) {
        if (pins & RW && !readable) this.faults.add('read a write-only module');
        if (pins & RW && pins & CS1 && pins & CS2) this.faults.add('read both halves at once');
        if (pins & RW && chip.latch(0) !== 0xff) this.faults.add('drove the bus during a read');
        if (isBusy && (pins & (RS | RW)) !== RW) this.faults.add('did not wait while it was busy');
      }
      if (before & ~pins & E && (pins & (RS | RW)) !== RW)
        this.#readyAt = chip.cycles + micros(busyUs);
      if (pins & ~before & RST) this.#readyAt = chip.cycles + micros(RESET_US);
      this.#pins = pins;
      this.lcd.drive(pins, chip.latch(0));
    };
    const bus = {
      writePort: (port) => (port === 0 || port === 2) && strobe(),
      readPort: (port) => {
        if (port !== 0) return port === 1 ? this.#keys : 0xff;
        const busy = chip.cycles < this.#readyAt && !(this.#pins & RS);
        return (this.lcd.bus | (busy ? 0x80 : 0)) & 0xff;
      },
      readExternal: () => -1,
      writeExternal: () => false,
      transmit: () => {},
      report: ({ message }) => this.faults.add(message),
    };
    const chip = new Chip(rom, bus, { model, crystal });
    const random = new Random(1);
    for (const ram of [chip.ram, chip.xram.inside, ...this.lcd.chips.map((each) => each.ram)]) {
      ram.set(ram.map(() => random.bits(8)));
    }
    this.chip = chip;
    this.micros = micros;
    this.ticksPerSecond = chip.cyclesPerSecond;
  }

  /** Start-up clears RAM, so this is how much of it the stack has never reached. */
  get spareRam() {
    return 0xff - Math.max(this.chip.sfr[SP], this.chip.ram.findLastIndex(Boolean));
  }

  run(until) {
    while (this.#bounces[0]?.at < until) {
      const { at, pin, closed } = this.#bounces.shift();
      this.chip.run(at);
      this.#keys = closed ? this.#keys & ~pin : this.#keys | pin;
    }
    this.chip.run(until);
    this.now = until;
  }

  input({ type, control }) {
    for (const [i, us] of BOUNCE_US.entries()) {
      const closed = (type === 'press') === (i % 2 === 0);
      this.#bounces.push({ at: this.now + this.micros(us), pin: KEY_PINS[control], closed });
    }
    this.#bounces.sort((a, b) => a.at - b.at);
  }

  notes() {
    return [];
  }

  screen() {
    return this.lcd.screen();
  }
}
