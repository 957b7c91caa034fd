import { UsageError } from '../core/diagnostic.ts';
import type { Machine } from '../core/machine.ts';
import type { Program } from '../core/program.ts';
import type { Choices } from '../core/settings.ts';
import { pressStartKeys, type StartKey, startKeysEndMs } from './correction.ts';
import { Driver, type StartOptions } from './driver.ts';
import { defaultLimits, type Limits } from './limits.ts';
import { type Rubric, requireKnown } from './rubric.ts';
import { type Evidence, ProgramError, Verdict } from './verdict.ts';

type Outcome = { readonly value: unknown } | { readonly thrown: unknown };

interface SubmissionOptions {
  readonly suppliedFiles?: ReadonlySet<string>;
  /** The model solution, or why it did not load. */
  readonly solution?: Submission | Error;
  /** The grader's keys, which every machine gets before a check does. */
  readonly startKeys?: readonly StartKey[];
}

/** The most machines that are kept for `dispose`, since keeping one stops it from being collected. */
const MOST_KEPT = 48;

/** One student's program, as the checks of a rubric see it. */
export class Submission {
  readonly program: Program;
  /** The paths of the program's files that are the rubric's, and not the student's. */
  readonly suppliedFiles: ReadonlySet<string>;
  readonly #rubric: Rubric;
  readonly #solution: SubmissionOptions['solution'];
  readonly #startKeys: readonly StartKey[];
  readonly #machines = new Set<Machine>();
  readonly #done = new Map<unknown, Outcome>();
  /** The machine that the running check got last. */
  #latest: Driver | undefined;

  constructor(program: Program, rubric: Rubric, options: SubmissionOptions = {}) {
    this.program = program;
    this.suppliedFiles = options.suppliedFiles ?? new Set();
    this.#rubric = rubric;
    this.#solution = options.solution;
    this.#startKeys = options.startKeys ?? [];
  }

  /** The limits that the rubric itself sets. */
  get limits(): Limits {
    return this.#rubric.limits ?? {};
  }

  /** A fresh machine, with the rubric's settings, seed and limits unless told otherwise. */
  start = (options: StartOptions = {}): Driver => {
    requireKnown(options, ['set', 'seed', 'keys', 'bot', 'limits'], "A machine's options");
    const seed = options.seed ?? this.#rubric.seed;
    const set = { ...this.#rubric.set, ...options.set };
    const limits = { ...defaultLimits(this.program), ...this.#rubric.limits, ...options.limits };
    const settings = { ...this.#outputLimit(set, limits.output), ...this.#noWarnings(set), ...set };
    this.#latest = new Driver(
      this.program,
      { ...options, seed, set: settings, limits, originMs: startKeysEndMs(this.#startKeys) },
      this.#keep,
    );
    try {
      if (this.#startKeys.length > 0) pressStartKeys(this.#latest, this.#startKeys);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.review(`The grader's keys could not be pressed. ${error.message}`);
    }
    return this.#latest;
  };

  /** Does `work` for the first check that asks. Later ones get the same result, or verdict. */
  once = <T>(work: (submission: Submission) => T): T => {
    let outcome = this.#done.get(work);
    if (!outcome) {
      try {
        outcome = { value: work(this) };
      } catch (thrown) {
        outcome = { thrown };
      }
      this.#done.set(work, outcome);
    }
    if ('thrown' in outcome) throw outcome.thrown;
    return outcome.value as T;
  };

  /** Does `work` once on the model solution. What goes wrong there is the rubric's fault. */
  ofSolution = <T>(work: (solution: Submission) => T): T => {
    const solution = this.#solution ?? new Error('The rubric has no model solution.');
    if (solution instanceof Error) throw solution;
    try {
      return solution.once(work);
    } catch (error) {
      if (!(error instanceof Verdict || error instanceof ProgramError)) throw error;
      throw new Error(`The model solution gives no result. ${error.message}`);
    }
  };

  /** Forks the machine that `play` returns, for this check alone. `play` runs once for all checks. */
  from = (play: (submission: Submission) => Driver): Driver => {
    this.#latest = this.once(play).fork();
    return this.#latest;
  };

  /** Ends the check. The evidence is the latest machine as it stands, unless another is given. */
  fail: (message: string, shown?: Driver | Evidence) => never = (message, shown) => {
    const unset = (shown instanceof Driver ? shown : this.#latest)?.unsetRegisters;
    throw new Verdict(
      'failed',
      unset ? `${message} ${unset}` : String(message),
      this.evidence(shown),
    );
  };

  /** Ends the check as failed, with this fraction of its points all the same. */
  partial: (share: number, message: string, shown?: Driver | Evidence) => never = (
    share,
    message,
    shown,
  ) => {
    if (!(share >= 0 && share < 1)) throw new Error(`A share is from 0 to below 1, not ${share}.`);
    throw new Verdict('failed', String(message), this.evidence(shown), share);
  };

  /** Ends the check, and leaves its points for a person to settle. */
  review: (message: string, shown?: Driver | Evidence) => never = (message, shown) => {
    throw new Verdict('review', String(message), this.evidence(shown));
  };

  /** Called before each check, so that a check's evidence never comes from another's machine. */
  forgetMachine(): void {
    this.#latest = undefined;
  }

  /** Call after the last check, so that the next submission's machines reuse these ones' memory. */
  dispose(): void {
    this.#disposeAllBut(new Set());
  }

  /** Runs a case that keeps none of its machines, so that the next case reuses their memory. */
  runAlone(run: (submission: Submission) => void): void {
    const earlier = new Set(this.#machines);
    try {
      run(this);
    } catch (error) {
      // The evidence must be taken while the machine is still there.
      throw this.verdictFor(error) ?? error;
    } finally {
      this.forgetMachine();
      this.#disposeAllBut(earlier);
    }
  }

  /** The verdict that something thrown by a check stands for. Anything else is the rubric's fault. */
  verdictFor(thrown: unknown): Verdict | undefined {
    if (thrown instanceof Verdict) return thrown;
    if (!(thrown instanceof ProgramError)) return undefined;
    return new Verdict('failed', thrown.message, this.evidence());
  }

  /** Keeps a new machine for `dispose`, and lets go of any that have grown too large to reuse. */
  readonly #keep = (machine: Machine): void => {
    for (const each of this.#machines) if (each.isTooLargeToReuse) this.#machines.delete(each);
    if (machine.dispose && this.#machines.size < MOST_KEPT) this.#machines.add(machine);
  };

  #disposeAllBut(spared: ReadonlySet<Machine>): void {
    for (const machine of this.#machines) {
      if (spared.has(machine)) continue;
      this.#machines.delete(machine);
      machine.dispose?.();
    }
  }

  /** Completes the given evidence from the latest machine. */
  evidence(shown: Driver | Evidence = {}): Evidence {
    if (shown instanceof Driver) return shown.evidence();
    return shown.replay ? shown : { ...this.#latest?.evidence(), ...shown };
  }

  /** A program with an output limit of its own is stopped just past the rubric's, and no later. */
  #outputLimit(set: Choices, characters: number): Choices {
    const own = this.program.settings(set).find(({ name }) => name === 'outputLimit');
    if (own?.type !== 'integer') return {};
    return { outputLimit: Math.min(own.max, Math.max(own.min, Math.floor(characters) + 1)) };
  }

  /** Looking for silent mistakes doubles the time to grade a game, so a check that wants them asks. */
  #noWarnings(set: Choices): Choices {
    const has = this.program.settings(set).some(({ name }) => name === 'warnings');
    return has ? { warnings: 'off' } : {};
  }
}
