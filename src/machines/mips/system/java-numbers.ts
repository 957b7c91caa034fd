/** Numbers as text, the way that Java, and so MARS, reads and writes them. */
import { parseReal as parseRealLiteral } from '../assembler/literals.ts';

export interface RealFormat {
  /** Bits of precision, the hidden one included. */
  readonly precision: number;
  /** The smallest value is 2 to this power. */
  readonly lowestPower: number;
}

export const FLOAT: RealFormat = { precision: 24, lowestPower: -149 };
export const DOUBLE: RealFormat = { precision: 53, lowestPower: -1074 };

export function parseInteger(text: string): number | undefined {
  const value = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
  return value === (value | 0) ? value | 0 : undefined;
}

export function parseReal(text: string): number | undefined {
  // In source code the sign of these two is a token of its own.
  const word = /^[+-](NaN|Infinity)$/.test(text.trim());
  return word ? Number(text) : parseRealLiteral(text.trim());
}

/**
 * Follows Java 8 to 18, on which courses' expected outputs were made. Those sometimes print a digit
 * more than is needed, which later versions leave out.
 */
export function formatReal(value: number, format: RealFormat): string {
  if (!Number.isFinite(value)) return String(value);
  if (value < 0 || Object.is(value, -0)) return `-${formatReal(-value, format)}`;
  if (value === 0) return '0.0';

  const { digits, power } = decimalOf(value, format);
  const all = String(digits);
  const exponent = all.length - 1 + power;
  const point = (text: string, at: number): string =>
    `${text.slice(0, at).padEnd(at, '0')}.${text.slice(at).replace(/0+$/, '') || '0'}`;
  if (exponent < -3 || exponent >= 7) return `${point(all, 1)}E${exponent}`;
  return exponent < 0 ? point('0'.repeat(-exponent) + all, 1) : point(all, exponent + 1);
}

/** The value is about `digits` times 10 to the `power`. */
interface Decimal {
  readonly digits: bigint;
  readonly power: number;
}

function decimalOf(value: number, { precision, lowestPower }: RealFormat): Decimal {
  let top = Math.floor(Math.log2(value));
  if (2 ** top > value) top--;
  // The value is a whole number of steps of 2 to this power.
  const step = Math.max(top - precision + 1, lowestPower);
  if (Number.isInteger(value) && top < 63) return roundedInteger(BigInt(value), step);
  return shortest(BigInt(value / 2 ** step), step, Number(value.toExponential().split('e')[1]));
}

/** A whole number loses only the digits that lie well below its precision. */
function roundedInteger(value: bigint, step: number): Decimal {
  const power = step > 3 ? String(2n ** BigInt(step - 2)).length - 1 : 0;
  const unit = 10n ** BigInt(power);
  return { digits: (value + unit / 2n) / unit, power };
}

/** Takes digits until the number cut there, or the next one up, is within half a step. */
function shortest(steps: bigint, step: number, exponent: number): Decimal {
  const powerOfTwo = (steps & (steps - 1n)) === 0n;
  const scale = (two: number, ten: number): bigint =>
    2n ** BigInt(Math.max(0, two)) * 10n ** BigInt(Math.max(0, ten));
  // Scientific notation always gets two digits.
  for (let power = exponent - (exponent < -3 || exponent >= 8 ? 1 : 0); ; power--) {
    const quarterStep = scale(step, -power);
    const unit = 4n * scale(-step, power);
    const exact = 4n * steps * quarterStep;
    const margin = powerOfTwo ? quarterStep : 2n * quarterStep;
    const [digits, rest] = [exact / unit, exact % unit];
    const [down, up] = [rest < margin, unit - rest < margin];
    if (!down && !up) continue;
    const nearerUp = 2n * rest > unit || (2n * rest === unit && digits % 2n === 1n);
    return { digits: up && (!down || nearerUp) ? digits + 1n : digits, power };
  }
}
