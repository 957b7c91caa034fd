/**
 * JavaScript engines round these functions differently in the last bit. These versions are plain
 * arithmetic, so all agree.
 */
import acos from '@stdlib/math-base-special-acos';
import acosh from '@stdlib/math-base-special-acosh';
import asin from '@stdlib/math-base-special-asin';
import asinh from '@stdlib/math-base-special-asinh';
import atan from '@stdlib/math-base-special-atan';
import atan2 from '@stdlib/math-base-special-atan2';
import atanh from '@stdlib/math-base-special-atanh';
import cbrt from '@stdlib/math-base-special-cbrt';
import cos from '@stdlib/math-base-special-cos';
import cosh from '@stdlib/math-base-special-cosh';
import exp from '@stdlib/math-base-special-exp';
import expm1 from '@stdlib/math-base-special-expm1';
import ln from '@stdlib/math-base-special-ln';
import log1p from '@stdlib/math-base-special-log1p';
import log2 from '@stdlib/math-base-special-log2';
import log10 from '@stdlib/math-base-special-log10';
import pow from '@stdlib/math-base-special-pow';
import sin from '@stdlib/math-base-special-sin';
import sinh from '@stdlib/math-base-special-sinh';
import tan from '@stdlib/math-base-special-tan';
import tanh from '@stdlib/math-base-special-tanh';

/** The library's functions take only numbers, where Math's convert what they are given. */
const UNARY = {
  ...{ acos, acosh, asin, asinh, atan, atanh, cbrt, cos, cosh, exp, expm1 },
  ...{ log: ln, log10, log1p, log2, sin, sinh, tan, tanh },
};

export const PORTABLE_MATH = {
  ...Object.fromEntries(
    Object.entries(UNARY).map(([name, compute]) => [name, (x: number): number => compute(+x)]),
  ),
  atan2: (y: number, x: number): number =>
    isSpecial(+x, +y) ? Math.atan2(y, x) : Math.sign(y) * atan2(Math.abs(y), +x),
  pow: (x: number, y: number): number => power(+x, +y),
  hypot,
};

/** The language lists the results for these, and differs from the library in some. */
function isSpecial(x: number, y: number): boolean {
  return x === 0 || y === 0 || !Number.isFinite(x) || !Number.isFinite(y);
}

function power(x: number, y: number): number {
  if (isSpecial(x, y)) return x ** y;
  if (x > 0) return pow(x, y);
  // The library takes some huge exponents for odd.
  return Number.isInteger(y) ? (y % 2 === 0 ? 1 : -1) * pow(-x, y) : Number.NaN;
}

function hypot(...sides: number[]): number {
  const longest = Math.max(0, ...sides.map(Math.abs));
  if (longest === 0 || !Number.isFinite(longest)) return Math.hypot(...sides);
  // A power of two scales without rounding, and keeps the squares in range.
  const scale = longest > 1e150 ? pow(2, -600) : longest < 1e-150 ? pow(2, 600) : 1;
  return Math.sqrt(sides.reduce((sum, side) => sum + side * scale * (side * scale), 0)) / scale;
}
