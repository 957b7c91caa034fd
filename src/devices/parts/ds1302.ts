/**
 * A DS1302 real-time clock, at pin level. A transfer lasts while CE is high, low bit first. The chip
 * takes bits as the clock rises, and puts out bits as it falls. So that runs repeat, it starts at
 * noon on Monday 1 January 2024. Not modelled: the trickle charger.
 */
const [SECONDS, MINUTES, HOURS, DATE, MONTH, WEEKDAY, YEAR, CONTROL] = [0, 1, 2, 3, 4, 5, 6, 7];
/** In the seconds, the hours and the control register. */
const [HALTED, TWELVE_HOURS, PM, PROTECTED] = [0x80, 0x80, 0x20, 0x80];
/** In a command. */
const [VALID, RAM, READ] = [0x80, 0x40, 0x01];
const BURST = 31;
const CLOCK_BURST_BYTES = 8;
const MONTH_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

const fromBcd = (byte: number): number => 10 * (byte >> 4) + (byte & 15);
const toBcd = (value: number): number => (Math.floor(value / 10) << 4) | (value % 10);

export class Ds1302 {
  /** It holds the data line low. */
  pullsLow = false;
  /** The time in BCD, then write protection and the charger. */
  private readonly registers = Uint8Array.of(0, 0, 0x12, 1, 1, 1, 0x24, 0, 0x5c);
  private readonly ram = new Uint8Array(31);
  /** When the second in the registers began. */
  private secondAt = 0;
  private clock = true;
  private enabled = false;
  private command = 0;
  private byte = 0;
  /** The bits that have passed in this transfer, in either direction. */
  private count = 0;
  readonly #microseconds: () => number;

  constructor(microseconds: () => number) {
    this.#microseconds = microseconds;
  }

  drive(enabled: boolean, clock: boolean, data: boolean): void {
    const isReading = this.count >= 8 && (this.command & READ) !== 0;
    if (enabled !== this.enabled) {
      [this.count, this.pullsLow] = [0, false];
      // The time holds still for a transfer, so that a burst is all of one moment.
      if (enabled) this.#catchUp();
    } else if (enabled && clock !== this.clock) {
      if (isReading && !clock) this.#sendBit();
      else if (!isReading && clock) this.#takeBit(data);
    }
    [this.enabled, this.clock] = [enabled, clock];
  }

  #takeBit(bit: boolean): void {
    this.byte = (this.byte >> 1) | (bit ? 0x80 : 0);
    if (++this.count % 8 !== 0) return;
    if (this.count === 8) this.command = this.byte & VALID ? this.byte : 0;
    else if (this.command && (this.count === 16 || this.#address === BURST)) this.#write();
  }

  #sendBit(): void {
    const [bank, index] = this.#place(this.count);
    this.pullsLow = !(((bank[index] ?? 0) >> (this.count++ % 8)) & 1);
  }

  #write(): void {
    const [bank, index] = this.#place(this.count - 1);
    const isClock = bank === this.registers;
    // A burst cannot lift the protection.
    if (this.registers[CONTROL] & PROTECTED && !(isClock && this.#address === CONTROL)) return;
    bank[index] = this.byte;
    if (isClock && index === SECONDS) this.secondAt = this.#microseconds();
  }

  get #address(): number {
    return (this.command >> 1) & 31;
  }

  /** The byte that a bit of the transfer belongs to. */
  #place(bit: number): [Uint8Array, number] {
    const bank = this.command & RAM ? this.ram : this.registers;
    const length = this.command & RAM ? bank.length : CLOCK_BURST_BYTES;
    return [bank, this.#address === BURST ? ((bit >> 3) - 1) % length : this.#address];
  }

  #catchUp(): void {
    const seconds = Math.floor((this.#microseconds() - this.secondAt) / 1e6);
    this.secondAt += seconds * 1e6;
    if (this.registers[SECONDS] & HALTED) return;
    for (let i = 0; i < seconds; i++) {
      if (this.#count(SECONDS, 0, 59) && this.#count(MINUTES, 0, 59) && this.#nextHour()) {
        this.#nextDay();
      }
    }
  }

  /** Says whether a day has ended. */
  #nextHour(): boolean {
    const byte = this.registers[HOURS];
    if (!(byte & TWELVE_HOURS)) return this.#count(HOURS, 0, 23);
    const hour = (fromBcd(byte & 0x1f) % 12) + 1;
    const half = (byte & PM) ^ (hour === 12 ? PM : 0);
    this.registers[HOURS] = TWELVE_HOURS | half | toBcd(hour);
    return hour === 12 && !half;
  }

  #nextDay(): void {
    const month = fromBcd(this.registers[MONTH]);
    const isLeap = month === 2 && fromBcd(this.registers[YEAR]) % 4 === 0;
    const days = (MONTH_DAYS[month - 1] ?? 31) + Number(isLeap);
    this.#count(WEEKDAY, 1, 7);
    if (this.#count(DATE, 1, days) && this.#count(MONTH, 1, 12)) this.#count(YEAR, 0, 99);
  }

  /** Counts a register up, and says whether it wrapped. */
  #count(register: number, first: number, last: number): boolean {
    const next = fromBcd(this.registers[register]) + 1;
    this.registers[register] = toBcd(next > last ? first : next);
    return next > last;
  }
}
