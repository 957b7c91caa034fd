import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';

/** The algorithm as Java documents it, in big integers. */
function reference(seed) {
  const mask = (1n << 48n) - 1n;
  let state = (BigInt(seed) ^ 0x5deece66dn) & mask;
  const bits = (count) => {
    state = (state * 0x5deece66dn + 11n) & mask;
    return Number(BigInt.asIntN(32, state >> BigInt(48 - count)));
  };
  const below = (bound) => {
    if ((bound & -bound) === bound) return Number((BigInt(bound) * BigInt(bits(31))) >> 31n);
    for (;;) {
      const draw = bits(31);
      if (draw - (draw % bound) + bound - 1 < 2 ** 31) return draw % bound;
    }
  };
  return { bits, below };
}

test('seed 42 starts as it does in Java', () => {
  expect(new Random(42).bits(32)).toBe(-1170105035);
});

test('every seed, width and bound agrees with the documented algorithm', () => {
  const bound = fc.oneof(
    fc.integer({ min: 1, max: 2 ** 31 - 1 }),
    fc.nat(30).map((power) => 2 ** power),
  );
  const draws = fc.array(fc.tuple(fc.integer({ min: 1, max: 32 }), bound), { minLength: 20 });
  fc.assert(
    fc.property(fc.integer(), draws, (seed, draws) => {
      const [ours, java] = [new Random(seed), reference(seed)];
      for (const [width, bound] of draws) {
        expect([ours.bits(width), ours.below(bound)]).toEqual([
          java.bits(width),
          java.below(bound),
        ]);
      }
    }),
    { seed: 1 },
  );
});
