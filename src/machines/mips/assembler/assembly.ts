import { Code } from './code.ts';
import { DataMemory } from './data-memory.ts';
import type { AssemblyOptions } from './options.ts';
import { AssemblyLog } from './report.ts';
import { ProgramSymbols } from './symbols.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

export type SegmentName = '.text' | '.ktext' | '.data' | '.kdata';

/** What the files of one program share while it is assembled. */
export class MipsAssembly {
  readonly options: AssemblyOptions;
  readonly vocabulary: Vocabulary;
  readonly report: AssemblyLog;
  readonly symbols = new ProgramSymbols();
  readonly code: Code;
  readonly memory: DataMemory;
  /** The next free address of each segment. */
  readonly next: Record<SegmentName | '.extern', number>;
  segment: SegmentName = '.text';
  /** The text segment that was used last. As in MARS, the next file starts there. */
  textSegment: SegmentName = '.text';
  /** The label that `.entry` names, once every label has its address. */
  entry: (() => number | undefined) | undefined;

  constructor(options: AssemblyOptions) {
    const { layout, dialect } = options;
    this.options = options;
    this.report = new AssemblyLog(dialect);
    this.vocabulary = vocabularyOf(dialect);
    this.code = new Code(options, this.report);
    this.memory = new DataMemory(layout, this.report);
    this.next = {
      '.text': layout.text.start + (dialect.mainCall?.textOffset ?? 0),
      '.ktext': layout.kernelText.start,
      '.data': layout.staticBase,
      '.kdata': layout.kernelData.start,
      '.extern': layout.externBase,
    };
  }

  get inData(): boolean {
    return this.segment === '.data' || this.segment === '.kdata';
  }

  /** Where the next instruction or value goes. */
  get address(): number {
    return this.next[this.segment];
  }

  set address(address: number) {
    this.next[this.segment] = address >>> 0;
  }
}
