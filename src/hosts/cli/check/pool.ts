import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { say } from '../exit.ts';
import { usableCores } from './cores.ts';
import type { Job, Result, SubmissionOverview, WorkerMessage } from './job.ts';

/** The build puts every part of the command in one folder. */
const WORKER = fileURLToPath(new URL('check-worker.js', import.meta.url));
const WORKER_FLAGS = [
  '--max-old-space-size=200',
  // These leave room for a submission between full collections, and keep a worker near 100 MB.
  '--initial-old-space-size=32',
  '--max-semi-space-size=4',
  // A collection should not throw warm code away.
  '--no-flush-bytecode',
];
/**
 * For when every core has a worker. V8's threads then gain nothing, and its compiling delays
 * grading.
 */
const NO_SPARE_CORE_FLAGS = [
  '--single-threaded-gc',
  '--no-concurrent-recompilation',
  '--max-inlined-bytecode-size-cumulative=300',
  // Only really hot code is optimised. Later versions have replaced this flag.
  ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=300000'] : []),
];
/** A worker that has grown past this is replaced, so memory stays flat in any class. */
const RETIRE_BYTES = 200 * 1024 * 1024;

/** A job that gave no result, and what was learnt before that. */
export interface Lost {
  readonly lost: 'time' | 'memory' | 'crash';
  readonly overview?: SubmissionOverview;
}

/**
 * The workers are processes: unlike a thread, one can always be killed, and runs out of memory
 * alone.
 */
export class Pool {
  readonly #limitMs: number;
  #flags = WORKER_FLAGS;
  /** A worker that was started before there was a job for it. */
  #early: ChildProcess | undefined;
  readonly #idle: ChildProcess[] = [];
  readonly #all = new Set<ChildProcess>();

  /** `limitMs` is the wall-clock backstop for one job. */
  constructor(limitMs: number) {
    this.#limitMs = limitMs;
    if (usableCores() > 1) this.#early = this.#start();
  }

  /** Says how many jobs will run at once. If they take every core, the early worker's flags are wrong. */
  expect(jobs: number): void {
    if (jobs < usableCores()) return;
    this.#flags = [...WORKER_FLAGS, ...NO_SPARE_CORE_FLAGS];
    this.#early?.kill('SIGKILL');
    this.#early = undefined;
  }

  /** Runs a job on an idle worker, or else on a new one. */
  async run(job: Job): Promise<Result | Lost> {
    const used = this.#idle.pop();
    const outcome = await this.#attempt(used ?? this.#takeFresh(), job);
    // Memory that earlier submissions left in a worker must not count against this one.
    const isDoubtful = used && 'lost' in outcome && outcome.lost !== 'time';
    return isDoubtful ? this.#attempt(this.#start(), job) : outcome;
  }

  close(): void {
    for (const worker of this.#all) worker.kill('SIGKILL');
  }

  #takeFresh(): ChildProcess {
    const early = this.#early;
    this.#early = undefined;
    return early?.connected ? early : this.#start();
  }

  #start(): ChildProcess {
    const worker = fork(WORKER, {
      execArgv: this.#flags,
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.#all.add(worker);
    worker.once('exit', () => this.#all.delete(worker)).on('error', () => worker.kill('SIGKILL'));
    // What a rubric logs must not get into --json, nor send escapes to the terminal.
    worker.stdout?.setEncoding('utf8').on('data', (text: string) => say(text.trimEnd()));
    return worker;
  }

  #attempt(worker: ChildProcess, job: Job): Promise<Result | Lost> {
    return new Promise((resolve) => {
      let overview: SubmissionOverview | undefined;
      let lost: Lost['lost'] = 'crash';
      let errors = '';
      const timer = setTimeout(() => {
        lost = 'time';
        worker.kill('SIGKILL');
      }, this.#limitMs);
      const onErrors = (text: string): void => {
        errors = (errors + text).slice(0, 20_000);
      };
      const finish = (outcome: Result | Lost): void => {
        clearTimeout(timer);
        worker.off('message', onAnswer).off('close', onClose).stderr?.off('data', onErrors);
        resolve(outcome);
      };
      const onClose = (): void =>
        finish({
          lost: /out of memory|invalid (array|table|size)/i.test(errors) ? 'memory' : lost,
          overview,
        });
      const onAnswer = (answer: WorkerMessage): void => {
        if ('overview' in answer) {
          overview = answer.overview;
          return;
        }
        if (errors) say(errors.trimEnd());
        if (worker.killed || answer.residentBytes > RETIRE_BYTES) worker.kill('SIGKILL');
        else this.#idle.push(worker);
        finish(answer.result);
      };
      worker.on('message', onAnswer).on('close', onClose);
      worker.stderr?.setEncoding('utf8').on('data', onErrors);
      worker.send(job);
    });
  }
}
