import { expect, test } from 'vitest';
import { BareCore } from '../bare-core.ts';

/** `fmadd s0, s1, s2, s3` */
const FMADD = 0x1f02_0c20;
const bitsOf = (single) => BigInt(new Uint32Array(Float32Array.of(single).buffer)[0]);

// Rounded to a double, each sum lies halfway between two singles. Only the third really does.
test.each([
  [1 + 2 ** -12, 1 + 2 ** -12, 2 ** -60, 1 + 2 ** -11 + 2 ** -23],
  [1 + 2 ** -12, 1 + 3 * 2 ** -12, -(2 ** -60), 1 + 2 ** -10 + 2 ** -23],
  [1 + 2 ** -12, 1 + 2 ** -12, 0, 1 + 2 ** -11],
  [
    2 ** -75 * (1 + 2 ** -23),
    2 ** -75 * (1 - 2 ** -23),
    2 ** -127 + 2 ** -149,
    2 ** -127 + 2 ** -149,
  ],
])('%d * %d + %d is rounded once', (a, b, c, result) => {
  const core = new BareCore().load([FMADD]);
  for (const [i, value] of [a, b, c].entries()) core.cpu.setRegister(`v${i + 1}`, bitsOf(value));
  expect(core.run(1).register('v0')).toBe(bitsOf(result));
});
