import { existsSync } from 'node:fs';
import { type Choices, resolveSettings, type Setting } from '../../../core/settings.ts';
import { parseInteger } from '../../../machines/mips/assembler/literals.ts';
import { asRegister } from '../../../machines/mips/assembler/tokens.ts';
import { DIALECTS, type Dialect, type DialectName } from '../../../machines/mips/dialect.ts';
import { LAYOUTS, type Layout } from '../../../machines/mips/layout.ts';
import { freshSeed, parseSeed } from '../../seed.ts';
import { addChoice } from '../options.ts';

const SWITCHES = [
  'a',
  'b',
  'd',
  'db',
  'ic',
  'me',
  'nb',
  'nc',
  'np',
  'p',
  'sm',
  'smc',
  'we',
] as const;
const SYNONYMS = new Map(Object.entries({ ad: 'a', da: 'a', ne: 'np' }));
const NOTATIONS = ['hex', 'dec', 'ascii'] as const;

export type Notation = (typeof NOTATIONS)[number];

/** Word addresses, both included. They are signed, because MARS orders them so. */
export interface WordRange {
  readonly first: number;
  readonly last: number;
}

export interface Dump {
  readonly segment: string;
  readonly format: string;
  readonly file: string;
}

const DIALECT: Setting = {
  name: 'dialect',
  label: 'Dialect',
  help: 'The build of MARS to stand in for.',
  type: 'choice',
  choices: Object.values(DIALECTS)
    .filter(({ tool }) => tool === 'MARS')
    .map(({ name }) => name),
  default: 'mars',
};

/** What a command line in MARS's style asks for. */
export class MarsArguments {
  readonly switches = new Set<(typeof SWITCHES)[number]>();
  readonly files: string[] = [];
  readonly registers: string[] = [];
  readonly spans: WordRange[] = [];
  readonly dumps: Dump[] = [];
  /** MARS's messages about the arguments. It goes on only if `valid`. */
  readonly complaints: string[] = [];
  readonly statuses = { ae: 0, se: 0 };
  readonly dialect: Dialect;
  valid = true;
  programArguments: readonly string[] = [];
  layout: Layout = LAYOUTS.Default;
  notation: Notation = 'hex';
  stepLimit: number | undefined;
  seed = freshSeed();
  #choices: Choices = {};

  constructor(args: readonly string[]) {
    // MARS looks for these two everywhere, even among the program's own arguments.
    for (const name of ['me', 'nc'] as const) {
      if (args.some((arg) => arg.toLowerCase() === name)) this.switches.add(name);
    }
    const rest = [...args];
    for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
      if (!this.#takeOption(arg, rest)) this.#takeOperand(arg);
    }
    const [{ value }] = resolveSettings([DIALECT], this.#choices);
    this.dialect = DIALECTS[value as DialectName];
  }

  #takeOption(arg: string, rest: string[]): boolean {
    const word = SYNONYMS.get(arg.toLowerCase()) ?? arg.toLowerCase();
    const chosen = SWITCHES.find((each) => each === word);
    const notation = NOTATIONS.find((each) => each === word);
    const status = /^[as]e./.test(word) ? parseInteger(word.slice(2)) : undefined;
    const own = /^--(seed|set)(?:=(.*))?$/s.exec(arg);
    if (chosen) this.switches.add(chosen);
    else if (notation) this.notation = notation;
    else if (status !== undefined) this.statuses[word[0] === 'a' ? 'ae' : 'se'] = status;
    else if (word === 'pa') this.programArguments = rest.splice(0);
    else if (word === 'mc') this.#takeLayout(rest.shift() ?? '');
    else if (word === 'dump') this.#takeDump(rest);
    else if (own?.[1] === 'seed') this.seed = parseSeed(own[2] ?? rest.shift() ?? '');
    else if (own) this.#choices = addChoice(own[2] ?? rest.shift() ?? '', this.#choices);
    else return false;
    return true;
  }

  #takeLayout(name: string): void {
    const layout = Object.values(LAYOUTS).find((each) => each.name === name);
    if (layout) this.layout = layout;
    else this.#refuse(`Invalid memory configuration: ${name}`);
  }

  #takeDump(rest: string[]): void {
    if (rest.length < 3) {
      this.#refuse('Dump command line argument requires a segment, format and file name.');
      return;
    }
    const [segment, format, file] = rest.splice(0, 3);
    this.dumps.push({ segment, format, file });
  }

  /** The order is MARS's, so 20 is a register and 200 a step limit. */
  #takeOperand(arg: string): void {
    const register = arg.startsWith('$') ? arg : `$${arg}`;
    const number = parseInteger(arg);
    const span = parseSpan(arg);
    if (asRegister(register)) this.registers.push(register);
    else if (register === arg) this.complaints.push(`Invalid Register Name: ${arg}`);
    else if (existsSync(arg)) this.files.push(arg);
    else if (number !== undefined) this.stepLimit = number > 0 ? number : undefined;
    else if (span) this.spans.push(span);
    else if (/^[^-]+-./.test(arg))
      this.#refuse(`Invalid/unaligned address or invalid range: ${arg}`);
    else this.#refuse(`Invalid Command Argument: ${arg}`);
  }

  #refuse(complaint: string): void {
    this.complaints.push(complaint);
    this.valid = false;
  }
}

export function parseSpan(text: string): WordRange | undefined {
  const [first, last] = /^([^-]+)-(.+)$/.exec(text)?.slice(1).map(parseInteger) ?? [];
  if (first === undefined || last === undefined) return undefined;
  return first <= last && ((first | last) & 3) === 0 ? { first, last } : undefined;
}
