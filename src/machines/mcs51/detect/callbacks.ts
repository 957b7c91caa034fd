/** Finds functions that are reached only through pointers, which a scan of the jumps misses. */
import { EMPTY, type Rom } from '../cpu/rom.ts';
import { type DecodedInstruction, instructionAt, successors } from '../flow.ts';
import type { CodeScan } from './code-scan.ts';

const [LJMP, RET, JMP, PUSH, CLR_A] = [0x02, 0x22, 0x73, 0xc0, 0xe4];
/** The two halves of a pointer are loaded within this many instructions. */
const NEAR = 5;

/** A callback follows another function, is valid code, and has its address taken. */
export function findCallbacks(rom: Rom, { reached }: CodeScan): number[] {
  const { bytes, opcodes } = rom;
  // Compilers call through a pointer with CLR A and JMP @A+DPTR, or push it and return.
  const callsPointer = (at: number): boolean =>
    (bytes[at] === JMP && bytes[at - 1] === CLR_A) ||
    (bytes[at] === RET &&
      [2, 5].some((back) => bytes[at - back] === PUSH && reached.has(at - back)));
  if (![...reached].some(callsPointer)) return [];

  const code = [...reached].sort((a, b) => a - b).map((at) => instructionAt(rom, at));
  const covered = new Uint8Array(bytes.length);
  for (const { address, next } of code) covered.fill(1, address, next);
  const isFree = (at: number): boolean => !covered[at] && opcodes[at] !== EMPTY;
  const taken = new Set(loadedWords(code));
  // A table of functions is data, with either byte first.
  for (let at = 1; at < bytes.length; at++) {
    if (!isFree(at - 1)) continue;
    taken.add((bytes[at - 1] << 8) | bytes[at]).add((bytes[at] << 8) | bytes[at - 1]);
  }
  const isValid = (start: number): boolean => {
    const body = new Set([start]);
    for (const at of body) {
      if (reached.has(at)) continue;
      if (!isFree(at)) return false;
      const { next, calls = start } = successors(rom, instructionAt(rom, at));
      for (const each of [calls, ...next]) body.add(each);
    }
    return true;
  };
  return [...taken].filter(
    (at) => isFree(at) && (bytes[at - 1] === RET || bytes[at - 3] === LJMP) && isValid(at),
  );
}

/** Every word that could be made of constants that are loaded close together. */
function* loadedWords(code: readonly DecodedInstruction[]): Iterable<number> {
  const constants = code.map(({ mnemonic, operands: [target, source] }) => {
    if (mnemonic === 'CLR' && target.kind === 'A') return 0;
    return mnemonic === 'MOV' && source.kind.startsWith('#') ? source.value : undefined;
  });
  for (const [i, value] of constants.entries()) {
    if (value === undefined) continue;
    if (code[i].operands[1]?.kind === '#data16') yield value;
    else {
      for (const other of constants.slice(i + 1, i + NEAR)) {
        if (other !== undefined) yield* [(value << 8) | other, (other << 8) | value];
      }
    }
  }
}
