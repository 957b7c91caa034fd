/** What each kind of LCD controller declares. A new one is a file here and a line in index.ts. */
import type { Cells } from '../../../../../core/cells.ts';
import type { Screen } from '../../../../../core/screen.ts';
import type { Detections } from '../../../../../core/settings.ts';
import type { LcdDecoder } from '../../../../../debug/lcd/decoder.ts';
import type { Warning } from '../../../board/warnings.ts';
import type { DetectorInput } from '../../../detect/parts.ts';
import type { PartContext } from '../../part.ts';
import type { BusName } from '../links/index.ts';
import type { LcdByte } from '../links/link.ts';
import type { LcdSize, LcdWiring } from '../wiring.ts';

export interface LcdType<Device extends LcdDevice = LcdDevice> {
  /** The value of the `display` setting. */
  readonly name: string;
  /** The usual one first. */
  readonly buses: readonly BusName[];
  /** The settings that it has besides those of its bus. */
  readonly settings: readonly string[];
  readonly takesFourBits?: boolean;
  /** RS is high for a command, and low for data. */
  readonly invertsRs?: boolean;
  /** Where modules come in several sizes. */
  readonly sizes?: { readonly usual: string; readonly form: string; fits(size: LcdSize): boolean };
  /** The command that switches it on, in words. */
  readonly switchOn: string;
  /** What else a real module needs before it shows a picture. */
  readonly startUp?: readonly StartUpStep<Device>[];
  readonly graphics?: GraphicsMemory<Device>;
  readonly text?: TextMemory<Device>;
  readonly signature: Signature;
  /** Works out what the bus does not say outright, such as the size, from a few seconds' traffic. */
  measure?(bytes: readonly LcdByte[], evidence: DetectorInput): Detections;
  create(wiring: LcdWiring, context: PartContext): Device;
  /** Its chips, from the left. */
  chips(device: Device): readonly Controller[];
  decoder(device: Device): LcdDecoder;
}

/** In these three, `device` has yet to take the command in question. */
export interface StartUpStep<Device = LcdDevice> {
  /** Ends the sentence "The firmware draws here, but". */
  readonly without: string;
  readonly remedy: string;
  isTakenBy(command: number, device: Device): boolean;
  /** Where it depends on what is drawn. */
  isNeeded?(device: Device): boolean;
}

/** The RAM of the dots, which is random at power-up. */
export interface GraphicsMemory<Device = LcdDevice> {
  readonly size: number;
  /** The module also has text, which it clears by itself. */
  readonly isOverText?: boolean;
  isShownBy(command: number, device: Device): boolean;
  /** The byte that the next data for a chip goes to, or -1. */
  next(device: Device, side: number): number;
  /** The bytes that are on the glass. */
  shown(device: Device): number[];
}

export interface TextMemory<Device = LcdDevice> {
  /** Whether the next data is text. */
  isNext(device: Device): boolean;
  /** Text that the font garbles, with a character for each byte. The first that matches counts. */
  readonly faults: readonly (Warning & { readonly kind: string; readonly pattern: RegExp })[];
}

/** All of a module's state. */
export interface LcdDevice {
  screen(): Screen;
  cells?(): Cells;
}

/** One controller chip, a byte at a time. A KS0108 module has two. */
export interface Controller {
  on: boolean;
  /** It is dark until its next command. */
  readonly standby?: boolean;
  /** What a read of the status, and of data, gives now. A chip that cannot be read has neither. */
  readonly status?: number;
  readonly data?: number;
  /** Whether this command would switch the display on or off. */
  switches(command: number): boolean;
  command(byte: number): void;
  write(byte: number): void;
  /** Ends a read of data. */
  read?(): void;
  reset?(): void;
}

/**
 * How detection knows a controller's traffic. Commands are matched as text: two hex digits and a
 * space each, with `DD` for a run of data, or `GG` where the run could be Chinese text.
 */
export interface Signature {
  /** The commands that such firmware sends. */
  readonly valid: RegExp;
  /** One of the first few commands is always of this kind, which chance seldom manages. */
  readonly opening: RegExp;
  /** Sequences that its firmware nearly always sends, each with its weight. */
  readonly landmarks: readonly (readonly [RegExp, number])[];
}

/** Landmarks that the HD44780 shares with the ST7920. */
export const TEXT_LCD: Signature['landmarks'] = [
  [/^(.. ){0,11}0[c-f] /, 1.5],
  [/^(.. ){0,11}01 /, 0.5],
  [/^(.. ){0,11}0[67] /, 0.5],
  [/[089]. (DD|GG)/, 1.5],
];
/** Landmarks that the SSD1306 shares with the ST7565. */
export const PAGED: Signature['landmarks'] = [
  [/af /, 1],
  [/81 .. /, 0.5],
  [/(b[0-7] [01]. [01].|[01]. [01]. b[0-7]|2[12] .. ..) (DD|GG)/, 3],
];
