import { quote, UsageError } from '../core/diagnostic.ts';

export function freshSeed(): number {
  return Math.floor(Math.random() * 2 ** 31);
}

export function parseSeed(text: string): number {
  const seed = /^[-+]?\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
  if (seed !== (seed | 0)) {
    throw new UsageError(
      `${quote(text)} is not a seed. Use a whole number from -2147483648 to 2147483647.`,
    );
  }
  return seed | 0;
}
