import type { Cells } from '../../../../core/cells.ts';
import type { Screen } from '../../../../core/screen.ts';
import type { TargetDisplay } from '../../../../debug/target.ts';
import { bitOf, maskOf } from '../../board/pins.ts';
import { lcdTarget } from '../../debug/lcd.ts';
import type { DisplayCpu, Part, PartContext, PartDisplay } from '../part.ts';
import { LINKS } from './links/index.ts';
import type { Link } from './links/link.ts';
import { LcdModule } from './module.ts';
import { type LcdWiring, LINE_ROLES } from './wiring.ts';

/** An LCD or OLED module on its bus. */
export class Lcd implements Part, PartDisplay {
  readonly watches: number;
  readonly module: LcdModule;
  readonly link: Link;
  readonly #wiring: LcdWiring;
  readonly #rst: number;

  constructor(wiring: LcdWiring, context: PartContext) {
    this.watches = maskOf(LINE_ROLES.map((role) => wiring[role]));
    this.module = new LcdModule(wiring, context);
    this.link = new LINKS[wiring.bus].Link(this.module, wiring, {
      pullUps: context.pullUps,
      warn: (kind, build) => this.module.warn(kind, build),
      misaddressed: (address) => this.module.misaddressed(address),
    });
    this.#wiring = wiring;
    this.#rst = bitOf(wiring.rst);
  }

  get displays(): PartDisplay[] {
    return [this];
  }

  change(before: number, levels: number): void {
    // The levels from before an edge count: firmware may change others in the same write.
    this.module.setLines(before);
    this.link.change(before, levels);
    if (before & ~levels & this.#rst) this.link.port.reset();
  }

  pulled(reading: number, levels: number): number {
    this.module.setLines(levels);
    return this.link.pulled(reading, levels);
  }

  readExternal(address: number, levels: number): number {
    this.module.setLines(levels, address);
    return this.link.readExternal(address, levels);
  }

  writeExternal(address: number, byte: number, levels: number): boolean {
    this.module.setLines(levels, address);
    return this.link.writeExternal(address, byte, levels);
  }

  poll(): void {
    this.module.poll();
  }

  screen(): Screen {
    return this.module.device.screen();
  }

  cells(): Cells | undefined {
    return this.module.device.cells?.();
  }

  debugDisplay(cpu: DisplayCpu): TargetDisplay {
    return lcdTarget(this.#wiring.type.decoder(this.module.device), this.link, this.module, cpu);
  }
}
