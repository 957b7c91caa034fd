import type { Screen } from '../../../../core/screen.ts';
import { maskOf } from '../../board/pins.ts';
import type { Part, PartContext } from '../part.ts';
import type { Link } from './link.ts';
import { WiredDisplay } from './module.ts';
import { MappedLink, ParallelLink } from './parallel-link.ts';
import { SERIAL_LINKS } from './serial-links.ts';
import { type DisplayWiring, LINE_ROLES } from './wiring.ts';

export class Lcd implements Part {
  readonly watches: number;
  readonly module: WiredDisplay;
  private readonly link: Link;

  constructor(wiring: DisplayWiring, { chip, log, roms, pullUps }: PartContext) {
    this.watches = maskOf(LINE_ROLES.map((role) => wiring[role]));
    this.module = new WiredDisplay(wiring, chip, log, roms.wideFont);
    if (wiring.bus === 'parallel') this.link = new ParallelLink(this.module, wiring, pullUps);
    else if (wiring.bus === 'mapped') this.link = new MappedLink(this.module, wiring);
    else this.link = new SERIAL_LINKS[wiring.bus](this.module, wiring);
  }

  change(before: number, levels: number): void {
    this.link.change(before, levels);
    this.module.setLevels(levels);
  }

  pulled(reading: number): number {
    return this.link.pulled(reading);
  }

  readExternal(address: number): number {
    return this.link.readExternal(address);
  }

  writeExternal(address: number, byte: number): boolean {
    return this.link.writeExternal(address, byte);
  }

  poll(now: number): void {
    this.module.check(now);
  }

  screen(): Screen {
    return this.module.screen();
  }
}
