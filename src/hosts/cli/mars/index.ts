/**
 * This folder is `dotcade mars`, which stands in for `java -jar Mars.jar` in grading scripts. It
 * takes MARS's arguments, and writes MARS's messages and memory dumps.
 */
import { version } from '../../../../package.json';
import { type Diagnostic, formatDiagnostic } from '../../../core/diagnostic.ts';
import { analyse } from '../../../machines/mips/assembler/index.ts';
import type { MipsImage } from '../../../machines/mips/image.ts';
import { plainText } from '../exit.ts';
import { MarsArguments } from './arguments.ts';
import { dump, NOTHING_TO_DUMP } from './dump.ts';
import { checkDump } from './dump-file.ts';
import { HELP } from './help.ts';
import { assemblyMessage, faultMessage, TERMINATED } from './messages.ts';
import { ReadableFiles } from './readable-files.ts';
import { OUTPUT_LIMIT, Simulation } from './simulation.ts';
import { Streams } from './streams.ts';
import { memoryLines, registerLine } from './values.ts';

/** Runs the command. What MARS prints goes where MARS prints it, and anything more goes to stderr. */
export function mars(args: readonly string[]): void {
  const streams = new Streams();
  try {
    process.exitCode = new MarsCommand(new MarsArguments(args), streams).run(args) & 0xff;
  } finally {
    streams.flush();
  }
}

class MarsCommand {
  readonly #request: MarsArguments;
  readonly #streams: Streams;

  constructor(request: MarsArguments, streams: Streams) {
    this.#request = request;
    this.#streams = streams;
  }

  /** Returns the exit status. */
  run(args: readonly string[]): number {
    const request = this.#request;
    const { switches, dumps } = request;
    if (!switches.has('nc')) this.#print(`Dotcade ${version}, standing in for MARS 4.5`, '');
    if (/^(h|-h|--help|)$/.test(args.join(' '))) {
      this.#print(HELP);
      return 0;
    }
    this.#print(...request.complaints);
    if (!request.valid || request.files.length === 0) return 0;

    const readable = new ReadableFiles(request.files, request.programArguments);
    const image = this.#assemble(readable);
    if (!image) {
      this.#print(...dumps.map(() => NOTHING_TO_DUMP));
      return request.statuses.ae;
    }
    for (const each of dumps) checkDump(each, [...image.sources.keys()]);
    const simulation = new Simulation(image, request, readable, this.#streams);
    const status = switches.has('a') ? 0 : this.#simulate(simulation);
    // Which data files are inputs is known only now.
    for (const each of dumps) checkDump(each, simulation.machine.opened());
    for (const each of dumps) {
      const complaint = dump(each, simulation.machine, simulation.blocks);
      if (complaint) this.#print(complaint);
    }
    return status;
  }

  #assemble(readable: ReadableFiles): MipsImage | undefined {
    const { switches, dialect, layout } = this.#request;
    const { image, errors } = analyse(readable, readable.sources(switches.has('p')), {
      dialect,
      layout,
      delayedBranching: switches.has('db'),
      // The fork insists on a global main even when it does not start there.
      startAtMain: switches.has('sm') || dialect.fork,
      pseudoInstructions: !switches.has('np'),
      marsWarnings: true,
    });
    const warnings = image.warnings.filter(({ marsText }) => marsText);
    const failed = errors.length > 0 || (warnings.length > 0 && switches.has('we'));
    if (failed || warnings.length > 0)
      this.#print(...[...warnings, ...errors].map(assemblyMessage), '');
    if (failed) this.#print(TERMINATED);
    this.#remark(image.warnings.filter(({ marsText }) => !marsText));
    if (failed) return undefined;
    return switches.has('sm') ? image : { ...image, entry: layout.text.start };
  }

  #simulate(simulation: Simulation): number {
    const request = this.#request;
    const { machine } = simulation;
    simulation.run();
    const outOfSteps = machine.status === 'limit' && machine.instructions === request.stepLimit;
    const failed = machine.status !== 'ended' && !outOfSteps;
    if (outOfSteps) {
      this.#print('', `Program terminated when maximum step limit ${request.stepLimit} reached.`);
    } else if (failed) this.#print(failureOf(simulation), '', TERMINATED);

    if (request.switches.has('ic')) this.#print('', `${machine.fetches}`);
    this.#print('', ...request.registers.map((name) => registerLine(machine, name, request)));
    for (const span of request.spans) {
      for (const line of memoryLines(machine, span, request)) this.#print(line);
    }
    this.#remark(machine.diagnostics.filter(({ severity }) => failed || severity !== 'error'));
    return failed ? request.statuses.se : machine.exitStatus;
  }

  #print(...lines: string[]): void {
    const stream = this.#request.switches.has('me') ? 2 : 1;
    for (const line of lines) this.#streams.write(stream, `${line}\n`);
  }

  #remark(diagnostics: readonly Diagnostic[]): void {
    for (const each of diagnostics)
      this.#streams.write(2, `${plainText(formatDiagnostic(each))}\n`);
  }
}

function failureOf({ machine, flooded }: Simulation): string {
  if (machine.failure) return faultMessage(machine.failure, machine.image);
  const flood = `The program printed more than the limit of ${OUTPUT_LIMIT / 2 ** 20} MiB.`;
  return `Error in : ${flooded ? flood : machine.diagnostics.at(-1)?.message}`;
}
