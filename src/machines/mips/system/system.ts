import { folderOf } from '../../../core/files.ts';
import { BoundedOutput } from '../../../core/output.ts';
import { Random } from '../../../core/random.ts';
import { NoteLog } from '../../../core/sound.ts';
import { WarnOnce } from '../../../core/warn-once.ts';
import type { MipsImage } from '../image.ts';
import type { MachineOptions } from '../options.ts';
import { ConsoleInput } from './console-input.ts';
import { FileSystem } from './files.ts';
import { outputLimits } from './output.ts';
import { RandomStreams } from './streams.ts';

/**
 * Limits the warnings of guessed file names, so that a game with many sprite files leaves room for
 * other warnings.
 */
const MAX_GUESSES_TOLD = 12;

/** In June 2024, when the low word of the time had just wrapped, so that it stays positive. */
const CALENDAR_BASE_MS = 400 * 2 ** 32;

/** The state behind the system calls. */
export class System {
  readonly typed: ConsoleInput;
  readonly output: BoundedOutput;
  readonly files: FileSystem;
  readonly random: RandomStreams;
  readonly notes: NoteLog;
  /** Milliseconds since 1970 at tick 0. */
  readonly startTime: number;
  heapEnd: number;
  /** The printed bytes of a UTF-8 character whose end is yet to come. */
  partialCharacter = '';
  /** A dialog has shown its question, and waits for the answer. */
  asked = false;
  /** The names of files that were found by a guess, as far as the user has been told of them. */
  readonly guessed = new WarnOnce(MAX_GUESSES_TOLD);

  constructor(
    { layout, dialect }: MipsImage,
    options: MachineOptions,
    clock: { readonly now: number },
  ) {
    const { seed, folder = folderOf(new Map()), directory = '', outside } = options;
    this.typed = new ConsoleInput(dialect.console !== 'mars');
    this.files = new FileSystem({ folder, directory, create: outside?.create });
    this.output = new BoundedOutput(outputLimits(options.outputLimit));
    this.random = new RandomStreams(seed);
    this.notes = new NoteLog(clock);
    this.startTime = CALENDAR_BASE_MS + (new Random(seed).bits(32) & (2 ** 30 - 1));
    this.heapEnd = layout.heapBase;
  }
}
