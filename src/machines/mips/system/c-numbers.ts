/** Numbers as text, the way that C's library, and so SPIM, reads and writes them. */

function signed(value: number, digits: (size: number) => string): string {
  if (Number.isNaN(value)) return 'nan';
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  return sign + (Number.isFinite(value) ? digits(Math.abs(value)) : 'inf');
}

/** `%.8f`, for a float. */
export function formatFixed(value: number): string {
  return signed(value, (size) => {
    if (size >= 1e21) return `${BigInt(size)}.00000000`;
    // JavaScript rounds an exact half up, and C rounds it to the even digit.
    const exact = size.toFixed(60);
    const isHalfAboveEven = /\.\d{7}[02468]50*$/.test(exact);
    return isHalfAboveEven ? exact.slice(0, -52) : size.toFixed(8);
  });
}

/** `%.18g`. */
export function formatGeneral(value: number): string {
  const trimmed = (text: string): string =>
    text.includes('.') ? text.replace(/\.?0*$/, '') : text;
  return signed(value, (size) => {
    const [mantissa, power] = size.toExponential(17).split('e');
    if (Number(power) >= -4 && Number(power) < 18) return trimmed(size.toPrecision(18));
    return `${trimmed(mantissa)}e${power[0]}${power.slice(1).padStart(2, '0')}`;
  });
}

/** `atol`, cut to 32 bits: the number at the start of the text, or 0. */
export function leadingInteger(text: string): number {
  const [, sign = '', digits = '0'] = /^\s*([+-]?)0*(\d{1,20})/.exec(text) ?? [];
  const value = BigInt(sign + digits);
  const most = 2n ** 63n - 1n;
  return Number(BigInt.asIntN(32, value > most ? most : value < -most ? 0n : value));
}

/** `atof`. */
export function leadingReal(text: string): number {
  return Number.parseFloat(text) || 0;
}
