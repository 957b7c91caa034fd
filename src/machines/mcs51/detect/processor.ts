/** Other families use Intel HEX too. Each is known by where its code lies and how it starts. */

/** Runs of bytes by their address, in order. */
export type HexBlocks = readonly (readonly [number, Uint8Array])[];

const CODE_SIZE = 0x10000;

export function isFilled(blocks: HexBlocks, address: number): boolean {
  return blocks.some(([from, block]) => from <= address && address < from + block.length);
}

export function otherProcessor(blocks: HexBlocks): string | undefined {
  const [start, first] = blocks[0];
  const has = (address: number): boolean => isFilled(blocks, address);
  if (isArm(wordsOf(first.subarray(0, 16)))) return 'an ARM processor, such as an STM32';
  if (isAvr(blocks)) return 'an AVR, such as an Arduino or ATmega';
  // The configuration words of the PIC18 and the newer PIC16.
  if (has(0x300001) || has(0x1000e) || isSmallPic(blocks, has(0x400e))) return 'a PIC';
  if (start === 0x8000 && first[0] === 0x82 && first[4] === 0x82) return 'an STM8';
  if (start > 0 && has(0xfffe) && !has(CODE_SIZE)) return 'an MSP430 or a similar processor';
  const beyond = blocks.some(([from, block]) => from + block.length > CODE_SIZE);
  return beyond ? 'a processor with more than 64 KB of code space' : undefined;
}

/** Sixteen bits each, low byte first. */
function wordsOf(block: Uint8Array): number[] {
  return Array.from(
    { length: block.length >> 1 },
    (_, i) => block[2 * i] | (block[2 * i + 1] << 8),
  );
}

/** A Cortex-M starts with a stack in RAM and odd addresses, and an ARM7 with LDR PC or B. */
function isArm(words: readonly number[]): boolean {
  const isStack = words[0] % 4 === 0 && [1, 2].includes(words[1] >> 12);
  if (isStack && words[2] & words[4] & words[6] & 1 && words[3] === words[5]) return true;
  return [1, 3, 5].every((i) => words[i] === 0xe59f || words[i] >> 8 === 0xea);
}

/** It starts with JMP or a table of RJMP, or else it is full of CALL, RET and RETI. */
function isAvr(blocks: HexBlocks): boolean {
  const words = blocks.flatMap(([from, block]) => wordsOf(block.subarray(from % 2)));
  const shortJumps = words.slice(0, 8).filter((word) => word >> 12 === 0xc || word === 0x9518);
  const calls = words.filter((word) => [0x940e, 0x9508, 0x9518].includes(word));
  return words[0] === 0x940c || shortJumps.length >= 7 || calls.length >= 3 + words.length / 200;
}

/** Its words have 14 bits, and some are GOTO. */
function isSmallPic(blocks: HexBlocks, isConfigured: boolean): boolean {
  const code = blocks.flatMap(([from, block]) => (from < 0x4000 ? wordsOf(block) : []));
  return (
    blocks.every(([from, block]) => from % 2 === 0 && block.length % 2 === 0) &&
    code.every((word) => word < 0x4000) &&
    code.some((word) => word >> 11 === 5) &&
    (isConfigured || code.length > 16)
  );
}
