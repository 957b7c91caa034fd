/** Which files of a folder a program may read, as far as can be told without running it. */

import { type Folder, foldPath } from '../../../core/files.ts';
import { directoryOf, findFile, resolvePath } from '../find-file.ts';
import { A0, A1 } from '../registers.ts';
import { addressOf, type FlowGraph, type FlowNode, isCall, isJump, isStore } from './flow.ts';

/** Strings that could not be a file's name are not looked for. */
const FILE_NAME = /^[^\n%*?<>|]*[^\s/\\:.]$/;
const EXTENSION = /\.\w+$/;
const MAX_NAMES = 500;
const LONGEST_NAME = 1024;
const OPEN_FILE = 13;
const WRITE_MODE = 1;

export interface FileClues {
  readonly folder: Folder;
  readonly entry: string;
  /** The source's string literals, with their escapes. */
  readonly strings: readonly string[];
  readonly arguments: readonly string[];
}

interface Name {
  readonly text: string;
  /** The program may change its digits, as from `level0.txt` to `level1.txt`. */
  readonly patched: boolean;
}

/** Every file that a string could mean. It is for a user who may yet choose another entry. */
export function namedFiles(clues: FileClues): string[] {
  const texts = [...clues.strings.map(unescaped), ...clues.arguments];
  return filesFor(
    clues,
    texts.map((text) => ({ text, patched: true })),
  );
}

/** The files whose names may reach a call that opens one for reading. */
export function readFiles(clues: FileClues, flow: FlowGraph): string[] {
  const calls = systemCalls(flow);
  const reads = calls.filter(({ reads }) => reads);
  if (reads.length === 0) return [];
  const byteStores = flow.steps.filter((step) => isStore(step) && step.op !== 'sw');
  const storedTo = [...new Set(byteStores.flatMap((step) => [step.rsValue, addressOf(step)]))];
  const nameSetBy = (step: FlowNode): Name => {
    const start = constantOf(step);
    const text = stringAt(flow, start);
    return { text, patched: storedTo.some((at) => at >= start && at < start + text.length) };
  };

  const direct = reads.map(({ a0 }) => a0 && nameSetBy(a0));
  const names = direct.filter((name) => !!name);
  if (direct.every((name) => name?.text && !name.patched)) return filesFor(clues, names);

  // A name comes through a register or a buffer, so any string with no other use may be it.
  const accounted = new Set(calls.flatMap(({ a0 }) => a0 ?? []));
  const labels = new Set(flow.image.symbols.map(({ address }) => address));
  const unaccounted = flow.steps.filter(
    (step) => labels.has(constantOf(step)) && !accounted.has(step),
  );
  const usedElsewhere = new Set([...accounted].map((step) => nameSetBy(step).text));
  const inTables = clues.strings
    .map(unescaped)
    .filter((text) => EXTENSION.test(text) && !usedElsewhere.has(text));
  const others = [...inTables, ...clues.arguments].map((text) => ({ text, patched: false }));
  return filesFor(clues, [...names, ...unaccounted.map(nameSetBy), ...others]);
}

/** Each system call, with the instruction that surely gives it a constant `$a0`, if one does. */
function systemCalls(flow: FlowGraph): { a0: FlowNode | undefined; reads: boolean }[] {
  const joins = new Set([
    ...flow.steps.map(({ target }) => target),
    ...flow.image.symbols.map(({ address }) => address),
  ]);
  const setter = (call: FlowNode, register: number): FlowNode | undefined => {
    for (let at = call.address; !joins.has(at); at -= 4) {
      const step = flow.at(at - 4);
      if (!step || isCall(step) || isJump(step)) break;
      if ((step.writes & (1 << register)) === 0) continue;
      const isLiteral = step.rs === 0 || flow.at(at - 8)?.op === 'lui';
      return isLiteral && !Number.isNaN(constantOf(step)) ? step : undefined;
    }
    return undefined;
  };
  return flow.steps
    .filter(({ op }) => op === 'syscall')
    .map((call) => {
      const opens = call.v0Value === OPEN_FILE || Number.isNaN(call.v0Value);
      const mode = opens ? setter(call, A1) : undefined;
      return { a0: setter(call, A0), reads: opens && !(mode && constantOf(mode) === WRITE_MODE) };
    });
}

/** The value that the last instruction of an `la` or `li` makes, or NaN. */
function constantOf(step: FlowNode): number {
  if (step.op === 'ori') return step.rsValue + (step.word & 0xffff);
  return step.op.startsWith('addi') ? addressOf(step) : Number.NaN;
}

function stringAt(flow: FlowGraph, address: number): string {
  let text = '';
  while (text.length < LONGEST_NAME) {
    const byte = flow.initial(address + text.length, 1);
    if (!byte) break;
    text += String.fromCharCode(byte);
  }
  return text;
}

function unescaped(literal: string): string {
  return literal.replace(/\\(.)/g, (_, letter) => (letter === 'n' ? '\n' : letter));
}

function filesFor({ folder, entry }: FileClues, names: readonly Name[]): string[] {
  const home = directoryOf(entry);
  const patched = new Set(names.filter((name) => name.patched).map(({ text }) => text));
  const texts = [...new Set(names.map(({ text }) => text))]
    .filter((text) => FILE_NAME.test(text))
    .sort((a, b) => Number(EXTENSION.test(b)) - Number(EXTENSION.test(a)))
    .slice(0, MAX_NAMES);
  const shapeOf = (path: string): string => foldPath(path).replace(/\d/g, '0');
  const files = texts.flatMap((text) => {
    const found = findFile(folder, text, home);
    if (!patched.has(text) || !/\d/.test(text)) return found ?? [];
    const shape = shapeOf(found ?? resolvePath(text, home));
    return folder.paths().filter((path) => shapeOf(path) === shape);
  });
  return [...new Set(files)];
}
