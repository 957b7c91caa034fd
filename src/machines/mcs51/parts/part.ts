/** What every part on an 8051's board declares, and what the board and detection ask of it. */
import type { Cells } from '../../../core/cells.ts';
import type { Screen } from '../../../core/screen.ts';
import type { Detections, Setting, SettingValues } from '../../../core/settings.ts';
import type { LcdBus } from '../../../debug/lcd/decoder.ts';
import type { TargetDisplay } from '../../../debug/target.ts';
import type { Roms } from '../board/board.ts';
import type { FirmwareWarnings } from '../board/warnings.ts';
import type { DetectorInput } from '../detect/parts.ts';

/** A kind of part. The command line, `dotcade.json`, the page's form and replays all get its settings. */
export interface PartType {
  /** The heading of its settings. */
  readonly title: string;
  /** The first one attaches the part, which is absent while that has its default. */
  readonly settings: readonly Setting[];
  /** Reads the settings of an attached part. Throws a UsageError if they do not fit together. */
  wire(values: SettingValues): WiredPart;
  /** Whether a setting of an attached part has any effect. Forms hide those that have none. */
  applies?(name: string, values: SettingValues): boolean;
  /** The defaults that follow from an attached part's other settings. */
  implied?(values: SettingValues): Detections;
  /** Gives no value for the first setting unless there is evidence that the part is there. */
  detect?(evidence: DetectorInput): Detections;
}

/** A part with its pins chosen. Each board that is started builds its own. */
export interface WiredPart {
  /** All of its pins. Other parts may share them, but no keys are looked for there. */
  readonly pins: number;
  readonly hasScreen?: boolean;
  build(context: PartContext): Part;
}

/** What a part may use of its board. Keep these in `#private` fields: they are not its state. */
export interface PartContext {
  readonly chip: ChipView;
  readonly warnings: FirmwareWarnings;
  readonly roms: Roms;
  /** P0 has pull-up resistors. */
  readonly pullUps: boolean;
}

export interface ChipView {
  /** The address of the instruction that is running. */
  readonly at: number;
  /** The time at which that instruction ends. */
  readonly cycles: number;
  readonly cyclesPerSecond: number;
}

/**
 * A part on a running board. Its ordinary fields are saved with the machine. `levels` is always a
 * mask of what the chip puts on all 32 pins, which are high after reset.
 */
export interface Part {
  /** The pins whose changes reach `change`. */
  readonly watches?: number;
  change?(before: number, levels: number): void;
  /**
   * The pins that it holds low. `reading` has those that firmware is reading. That is 0 when the
   * chip only samples its interrupt and timer pins, and then the call must change nothing.
   */
  pulled?(reading: number, levels: number): number;
  /** Answers a MOVX read, or gives -1. */
  readExternal?(address: number, levels: number): number;
  /** Says whether it takes a MOVX write. */
  writeExternal?(address: number, byte: number, levels: number): boolean;
  /** Comes 200 times a second, on fixed ticks. */
  poll?(now: number): void;
  /** Make it a getter, as it is no state of its own. The list must not change in a run. */
  readonly displays?: readonly PartDisplay[];
}

/** One panel of the board's screen. */
export interface PartDisplay {
  /** The call must change no state, and the palette has 64 colours at most. */
  screen(): Screen;
  /** The same picture as text, in the colours of `screen`. */
  cells?(): Cells | undefined;
  /** The same picture for the debugger and for grading. */
  debugDisplay(cpu: DisplayCpu): TargetDisplay;
}

export interface DisplayCpu extends Required<Pick<LcdBus, 'cause' | 'pause'>> {
  readonly ticksPerSecond: number;
}

export function isAttached({ settings: [first] }: PartType, values: SettingValues): boolean {
  return values[first.name] !== first.default;
}

/** A clock for a device that takes time over its work. */
export function microsecondsOf(chip: ChipView): () => number {
  return () => (chip.cycles * 1e6) / chip.cyclesPerSecond;
}
