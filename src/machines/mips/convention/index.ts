/** Checks that a running MIPS program keeps the calling convention, and draws its call graph. */

import type { CallCounts, ConventionWatch, TimedFinding } from '../../../debug/checks.ts';
import { type CheckedMachine, Checker } from '../checks/checker.ts';
import { type MipsImage, placeOf } from '../image.ts';
import { routineName } from './findings.ts';

/** The addresses of the routines with these names, in any letter case. Unknown names are left out. */
export function exemptRoutines(image: MipsImage, names: readonly string[]): Set<number> {
  const wanted = new Set(names.map((name) => name.toLowerCase()));
  const found = image.symbols.filter(
    ({ kind, name }) => kind === 'text' && wanted.has(name.toLowerCase()),
  );
  return new Set(found.map(({ address }) => address));
}

/**
 * Checks a machine from now on. Calls already in progress go unjudged. The watch is no part of the
 * machine's state, so stop it before a restore.
 */
export function watchConvention(
  machine: CheckedMachine & { check(checker: Checker): () => void },
  exempt: readonly string[] = [],
): ConventionWatch {
  const { image } = machine;
  const findings: TimedFinding[] = [];
  const calls = new Map<number, Map<number, number>>();
  const onCall = (caller: number, callee: number): void => {
    const counts = calls.get(caller >>> 0) ?? new Map<number, number>();
    calls.set(caller >>> 0, counts.set(callee, (counts.get(callee) ?? 0) + 1));
  };
  const checker = new Checker(machine, {
    convention: { exempt: exemptRoutines(image, exempt), onCall },
    skipsWaits: true,
    onFinding: ({ diagnostic, tick }) => findings.push({ diagnostic, tick }),
  });
  return {
    findings,
    calls,
    labels: image.symbols,
    enter: () => checker.enterRoutine(),
    callGraph: () => drawCalls(image, calls),
    stop: machine.check(checker),
  };
}

function drawCalls(image: MipsImage, calls: CallCounts): string {
  const lines = [routineName(image, image.entry)];
  const drawn = new Set<number>();
  const draw = (caller: number, indent: string): void => {
    drawn.add(caller);
    for (const [callee, count] of calls.get(caller) ?? []) {
      const again = drawn.has(callee) && calls.has(callee) ? ', as above' : '';
      const facts = `line ${placeOf(image, callee)?.line ?? '?'}, ${count} call${count === 1 ? '' : 's'}`;
      lines.push(`${indent}${routineName(image, callee)} (${facts}${again})`);
      if (!drawn.has(callee)) draw(callee, `${indent}  `);
    }
  };
  draw(0, '  ');
  return lines.join('\n');
}
