/** The Pi's peripherals, wired to the bus, to the interrupt controllers and to each other. */
import type { DiagnosticLog } from '../../../core/diagnostic-log.ts';
import { Random } from '../../../core/random.ts';
import { NoteLog } from '../../../core/sound.ts';
import { ArmTimer } from '../../../devices/pi/arm-timer.ts';
import { CoreInterrupts } from '../../../devices/pi/core-interrupts.ts';
import { type FirmwareWiring, serveRequest } from '../../../devices/pi/firmware.ts';
import { Gic } from '../../../devices/pi/gic.ts';
import { LegacyInterrupts } from '../../../devices/pi/legacy-interrupts.ts';
import { Mailbox } from '../../../devices/pi/mailbox.ts';
import { MiniUart } from '../../../devices/pi/mini-uart.ts';
import { type Clock, hex, type Peripheral, type Warn } from '../../../devices/pi/peripheral.ts';
import { Pl011 } from '../../../devices/pi/pl011.ts';
import { Pwm } from '../../../devices/pi/pwm.ts';
import { Rng } from '../../../devices/pi/rng.ts';
import { SerialLine } from '../../../devices/pi/serial-line.ts';
import { SystemTimer } from '../../../devices/pi/system-timer.ts';
import { Video } from '../../../devices/pi/video.ts';
import { Watchdog } from '../../../devices/pi/watchdog.ts';
import type { Device } from '../../../engine/index.ts';
import { type PiCpu, unsupported } from '../cpu.ts';
import { Header } from './header.ts';
import {
  absentPeripheral,
  busOf,
  IGNORED,
  type Mapping,
  OFFSETS,
  UNMODELLED,
} from './memory-map.ts';
import { RateLimit } from './rate-limit.ts';
import type { PiWiring } from './wiring.ts';

/** What the board needs of its machine. The CPU is made after the board. */
export interface BoardHost {
  readonly clock: Clock;
  readonly log: DiagnosticLog;
  readonly warn: Warn;
  cpu(): PiCpu;
}

/** The framebuffer is at a plain address, which suits programs that mask it and those that do not. */
const FRAMEBUFFER_OFFSET = 0x10_0000;
const FRAMES_PER_SECOND = 60;
const STORES = { count: 256, microseconds: 512 };
const MAILBOX_WORDS = { count: 1024, microseconds: 10_000 };
/** In the per-core block, the mailboxes that start cores 1 to 3. */
const OTHER_CORES = { offset: 0x90, size: 0x30 };

export const SECOND_CORE = 'a second core';

export class RaspberryPiBoard {
  readonly header: Header;
  readonly serial: SerialLine;
  readonly video: Video;
  readonly watchdog: Watchdog;
  readonly notes: NoteLog;
  /** The firmware or the bus keeps the CPU waiting until this tick. */
  busyUntil = 0;
  private readonly stores: RateLimit;
  private readonly mailboxWords: RateLimit;
  private readonly systemTimer: SystemTimer;
  private readonly armTimer: ArmTimer;
  private readonly miniUart: MiniUart;
  private readonly pl011: Pl011;
  private readonly rng: Rng;
  private readonly pwm: Pwm;
  private readonly mailbox: Mailbox;
  private readonly legacy: LegacyInterrupts;
  private readonly core: CoreInterrupts;
  private readonly gic: Gic | null;
  readonly #wiring: PiWiring;
  readonly #host: BoardHost;

  constructor(wiring: PiWiring, seed: number, host: BoardHost) {
    const { model } = wiring;
    const { clock, warn } = host;
    this.#wiring = wiring;
    this.#host = host;
    this.stores = new RateLimit(STORES, clock);
    this.mailboxWords = new RateLimit(MAILBOX_WORDS, clock);
    const random = new Random(seed);
    this.header = new Header(wiring, clock, warn);
    this.serial = new SerialLine(host.log);
    const { start, end } = model.gpuMemory;
    this.video = new Video({ start: start + FRAMEBUFFER_OFFSET, end });
    this.watchdog = new Watchdog(clock);
    // Games seed themselves from the timer, so its start follows the run's seed.
    this.systemTimer = new SystemTimer(clock, 1e6 + random.below(1e6));
    this.armTimer = new ArmTimer(clock);
    this.miniUart = new MiniUart(this.serial, warn);
    this.pl011 = new Pl011(this.serial);
    this.rng = new Rng(model.rng, random.bits(32));
    this.notes = new NoteLog(clock);
    this.pwm = new Pwm(clock, this.notes, model.crystalHertz, warn);
    const firmware = this.#firmware();
    this.mailbox = new Mailbox((request) => serveRequest(request, firmware));
    this.legacy = new LegacyInterrupts(model.interrupts, (group) => this.#sources(group));
    const lines = { timers: () => host.cpu().timerInterrupts, legacy: this.legacy };
    this.core = new CoreInterrupts(lines, clock, model.crystalHertz);
    this.gic = model.gicBase === undefined ? null : new Gic((group) => this.#gicLines(group));
  }

  /** The tick at which `alarm` is next due. */
  get alarmAt(): number {
    const { header, systemTimer, armTimer, core, pwm } = this;
    return Math.min(
      header.alarmAt,
      systemTimer.alarmAt,
      armTimer.alarmAt,
      core.alarmAt,
      pwm.alarmAt,
    );
  }

  /** The program has enabled some interrupt. */
  get armed(): boolean {
    return this.legacy.armed || this.core.armed || this.gic?.armed === true;
  }

  get irq(): boolean {
    return this.core.irqSources !== 0 || this.gic?.irq === true;
  }

  get fiq(): boolean {
    return this.core.fiqSources !== 0;
  }

  alarm(): void {
    for (const device of [this.header, this.systemTimer, this.armTimer, this.core, this.pwm]) {
      if (device.alarmAt <= this.#host.clock.now) device.alarm();
    }
  }

  /**
   * The peripherals as one device of the engine. `stored` is called after each store that has an
   * effect.
   */
  bus(stored: () => void): Device {
    const { model } = this.#wiring;
    const { warn } = this.#host;
    const map = (start: number, size: number, peripheral: Peripheral): Mapping => ({
      start,
      end: start + size,
      peripheral,
    });
    const at = (offset: number, size: number, peripheral: Peripheral): Mapping =>
      map(model.peripheralBase + offset, size, peripheral);
    const refused = (feature: string): Peripheral => absentPeripheral(() => unsupported(feature));
    const ignored = (feature: string, value: number): Peripheral =>
      absentPeripheral(() => {
        warn(feature, `Dotcade does not model ${feature}, so this has no effect.`);
      }, value);
    const unknown = absentPeripheral(() => {
      warn(
        'register',
        'Dotcade knows no peripheral at an address that this uses. It reads as 0, and ignores writes.',
        `Check the offset. A ${model.title}'s peripherals start at ${hex(model.peripheralBase)}.`,
      );
    });
    const perCore = (base: number): Mapping[] => [
      map(base + OTHER_CORES.offset, OTHER_CORES.size, refused(SECOND_CORE)),
      map(base, 0x100, this.core),
    ];
    const { gic } = this;
    const { hasByteFields } = Gic;
    // The registers that are polled most come first.
    const mappings = [
      at(OFFSETS.systemTimer, 0x20, this.systemTimer),
      at(OFFSETS.gpio, 0x100, this.header),
      at(OFFSETS.miniUart, 0x80, this.miniUart),
      at(OFFSETS.pl011, 0x100, this.pl011),
      at(OFFSETS.mailbox, 0x40, this.mailbox),
      at(OFFSETS.interrupts, 0x200, this.legacy),
      at(OFFSETS.armTimer, 0x40, this.armTimer),
      at(OFFSETS.rng, 0x40, this.rng),
      at(OFFSETS.pwm, 0x28, this.pwm),
      at(OFFSETS.pwmClock, 8, this.pwm.clockManager()),
      at(OFFSETS.power, 0x100, this.watchdog),
      ...(model.coreBase === undefined ? [] : perCore(model.coreBase)),
      ...(gic ? [{ ...map(model.gicBase ?? 0, 0x4000, gic), hasByteFields }] : []),
      ...UNMODELLED.map(([feature, offset, size]) => at(offset, size, refused(feature))),
      ...IGNORED.map(([feature, offset, size, value]) => at(offset, size, ignored(feature, value))),
      { ...model.window, peripheral: unknown },
    ];
    return busOf(model.window, mappings, () => {
      this.busyUntil = this.stores.charge(1, this.busyUntil);
      stored();
    });
  }

  #firmware(): FirmwareWiring {
    const { clock, warn, cpu } = this.#host;
    return {
      facts: this.#wiring.model,
      video: this.video,
      pixelOrder: Number(this.#wiring.redIsLow),
      warn,
      read: (address, length) => cpu().engine.ram.view(address, length),
      write: (address, bytes) => cpu().engine.ram.write(address, bytes),
      worked: (words) => {
        this.busyUntil = this.mailboxWords.charge(words, this.busyUntil);
      },
      waitForVerticalBlank: () => {
        const period = Math.round((clock.ticksPerMicrosecond * 1e6) / FRAMES_PER_SECOND);
        this.busyUntil = (Math.floor(clock.now / period) + 1) * period;
      },
    };
  }

  /** The legacy controller's sources: 0 to 31, 32 to 63, and the ARM's own. */
  #sources(group: number): number {
    if (group === 0) return this.systemTimer.matches | (Number(this.miniUart.interrupting) << 29);
    if (group === 2) return Number(this.armTimer.interrupting);
    // Source 49 is the first bank of pins, and 52 is any bank.
    const pins = this.header.gpio.events === 0 ? 0 : (1 << (49 - 32)) | (1 << (52 - 32));
    return group === 1 ? pins | (Number(this.pl011.interrupting) << (57 - 32)) : 0;
  }

  /** The generic timers have ids 29, 30, 26 and 27, the ARM's sources start at 64, the rest at 96. */
  #gicLines(group: number): number {
    if (group === 3 || group === 4) return this.#sources(group - 3);
    if (group !== 0) return group === 2 ? this.#sources(2) : 0;
    const timers = this.#host.cpu().timerInterrupts;
    return ((timers & 3) << 29) | ((timers >> 2) << 26);
  }
}
