/**
 * An assembler for the 8051, in the syntax of Intel's ASM51 and Keil's A51.
 *
 * A pass reads the whole program, and takes the value of a name that is defined further down from
 * the pass before. Passes are repeated until no value changes. There is no separate linker: files
 * that share names are read one after another in each pass.
 */
import { LoadError } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { LIMITS, type Mcs51Assembly } from './assembly.ts';
import { type Findings, Pass } from './pass.ts';
import { findPublisher } from './programs.ts';
import { LineReader } from './reader.ts';
import { Mcs51Sources } from './sources.ts';

/**
 * Errors in the source are among the diagnostics, and are not thrown.
 *
 * `JMP` and `CALL` to a label further down are long, which a table of jumps may rely on. Keil may
 * make them short, so a program that does not fit with long ones is assembled again with short.
 */
export function assemble(folder: Folder, entry: string): Mcs51Assembly {
  const sources = new Mcs51Sources(folder);
  try {
    const long = settle(sources, entry, false);
    const short = long.isCramped ? settle(sources, entry, true) : long;
    const { lines, diagnostics, modules } =
      short.diagnostics.length < long.diagnostics.length ? short : long;
    if (lines.length === 0 && !diagnostics.some(({ severity }) => severity === 'error')) {
      diagnostics.push({
        severity: 'error',
        file: entry,
        line: 1,
        message: 'This file has no instructions.',
      });
    }
    const symbols = [...modules.values()].flatMap(({ defined }) => [...defined.values()]);
    return { lines, symbols, sources: sources.texts, diagnostics };
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    return { lines: [], symbols: [], sources: sources.texts, diagnostics: error.diagnostics };
  }
}

/** Gives the last pass. Throws a LoadError for a program that passes a limit. */
function settle(sources: Mcs51Sources, entry: string, shortensForwardJumps: boolean): Pass {
  const modules = [entry];
  let pass = new Pass();
  for (let count = 1, last = ''; ; count++) {
    for (const path of modules) {
      new LineReader(pass, sources).read(path);
      for (const name of count === 1 ? pass.symbols.externals : []) {
        const isKnown = [...pass.modules.values()].some(({ publics }) => publics.has(name));
        const publisher = isKnown ? undefined : findPublisher(sources.folder, entry, name);
        if (publisher && !modules.includes(publisher)) modules.push(publisher);
      }
    }
    const findings = pass.findings();
    const values = valuesIn(findings);
    if (values === last) return pass;
    if (count === LIMITS.passes) return withUnsettled(pass, last);
    [last, pass] = [values, new Pass(findings, shortensForwardJumps)];
  }
}

function valuesIn({ symbols, bases }: Findings): string {
  const names = [...symbols.values()].flatMap((defined) =>
    [...defined].map(([name, { number, text }]) => ` ${name}=${text ?? number} `),
  );
  return `${names.join('')}${[...bases.values()]}.`;
}

function withUnsettled(pass: Pass, last: string): Pass {
  const all = [...pass.modules.values()].flatMap(({ defined }) => [...defined]);
  const [, symbol] =
    all.find(([name, { number, text }]) => !last.includes(` ${name}=${text ?? number} `)) ?? [];
  pass.place = symbol?.place ?? pass.place;
  pass.error(`The value of ${symbol?.name ?? 'a name'} depends on itself.`);
  return pass;
}
