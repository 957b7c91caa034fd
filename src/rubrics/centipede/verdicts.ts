import type { Driver } from '../../check/driver.ts';
import { Verdict } from '../../check/verdict.ts';

/** A pass's message, or why there is no pass. */
export type CheckOutcome = string | Verdict;

/** A crash or a freeze fails the first check that meets it, and no other. */
export class Crash extends Verdict {
  readonly place: string;

  constructor({ message, evidence }: Verdict, place: string) {
    super('failed', message, evidence);
    this.place = place;
  }
}

/** A verdict on a machine as it stands, which starts with the time. */
export function verdictOn(driver: Driver, status: Verdict['status'], message: string): Verdict {
  const seconds = (driver.timeMs / 1000).toFixed(driver.timeMs < 10_000 ? 2 : 1);
  return new Verdict(status, `At ${seconds} s, ${message}`, driver.evidence());
}

/** A flood of output counts. The rubric's other limits are not the student's fault. */
export function hasCrashed({ machine }: Driver): boolean {
  return machine.status === 'fault' || machine.status === 'limit';
}

export function crashOf(driver: Driver): Crash {
  const { file, line } = driver.diagnostics.at(-1) ?? {};
  return new Crash(
    verdictOn(driver, 'failed', String(driver.trouble).replace('The', 'the')),
    `${file}:${line}`,
  );
}
