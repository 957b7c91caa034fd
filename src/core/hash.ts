/** 32-bit FNV-1a. It notices damage, and is no defence against forgery. */
export function hashNumbers(numbers: ArrayLike<number>, hash = 0x811c9dc5): number {
  let result = hash;
  for (let i = 0; i < numbers.length; i++) result = Math.imul(result ^ numbers[i], 0x01000193);
  return result >>> 0;
}
