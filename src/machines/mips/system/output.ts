/** The limits on what a MIPS program prints. They stop a flood, but not a long, chatty game. */
import type { Advice } from '../../../core/diagnostic.ts';
import type { OutputLimits } from '../../../core/output.ts';

export const OUTPUT_BURST = 16_000_000;
export const OUTPUT_TOTAL = 100_000_000;

export function outputLimits(burst = OUTPUT_BURST): OutputLimits {
  return { total: OUTPUT_TOTAL, rate: { burst, perSecond: 100_000 } };
}

export function floodAdvice(limit: number): Advice {
  const more = limit < OUTPUT_TOTAL ? ' If it is meant to print so much, raise outputLimit.' : '';
  return {
    message: `The program's output passed the limit of ${limit.toLocaleString('en')} characters.`,
    remedy: `If it prints in a loop that should end, check that loop's test.${more}`,
  };
}
