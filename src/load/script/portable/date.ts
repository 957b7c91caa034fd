/** The calendar time at which every game starts: the first moment of 2000. */
const EPOCH_MS = 946_684_800_000;

const PARTS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];

/** A Date whose local time is UTC, whatever the computer's time zone. */
class UtcDate extends Date {
  constructor(...parts: unknown[]) {
    const [first] = parts;
    if (parts.length > 1) super(Date.UTC(...(parts as [number, number])));
    else super(typeof first === 'string' ? UtcDate.parse(first) : (first as number));
  }

  static override parse(text: string): number {
    if (/\b(GMT|UTC?|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?(Z|[+-]\d\d:?\d\d)/i.test(text)) {
      return Date.parse(text);
    }
    if (/^\d{4}(-\d\d){0,2}$/.test(text)) return Date.parse(text);
    return Date.parse(/\dT\d/.test(text) ? `${text}Z` : `${text} UTC`);
  }

  override getTimezoneOffset(): number {
    return 0;
  }

  override toDateString(): string {
    return this.toUTCString().replace(/^(\w+), (\d+) (\w+) (\S+).*/, '$1 $3 $2 $4');
  }

  override toTimeString(): string {
    return this.toUTCString().replace(/.* (\S+) GMT/, '$1 GMT+0000 (Coordinated Universal Time)');
  }

  override toString(): string {
    return Number.isNaN(+this) ? 'Invalid Date' : `${this.toDateString()} ${this.toTimeString()}`;
  }

  static {
    for (const name of ['getDay', ...PARTS.flatMap((part) => [`get${part}`, `set${part}`])]) {
      const value = Reflect.get(Date.prototype, name.replace('et', 'etUTC'));
      Object.defineProperty(UtcDate.prototype, name, { value, writable: true, configurable: true });
    }
  }
}

/** The `Date` of a game that has run for `elapsedMs`. */
export function gameDate(elapsedMs: () => number, portable: boolean): object {
  const now = (): number => EPOCH_MS + Math.floor(elapsedMs());
  return new Proxy(portable ? UtcDate : Date, {
    apply: (Real) => new Real(now()).toString(),
    construct: (Real, args, made) =>
      Reflect.construct(Real, args.length > 0 ? args : [now()], made),
    get: (Real, key) => (key === 'now' ? now : Reflect.get(Real, key)),
  });
}
