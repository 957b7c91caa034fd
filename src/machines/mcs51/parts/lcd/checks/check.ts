/** This folder watches what a module is sent, and says why its picture is blank or misleading. */
import type { FirmwareWarnings, Site, Warning } from '../../../board/warnings.ts';
import type { Controller, LcdDevice } from '../controllers/type.ts';
import type { LcdWiring } from '../wiring.ts';

/** Its ordinary fields are saved with the machine. It changes nothing in the module. */
export interface LcdCheck {
  /** Each comes just before the chip on that `side` takes the byte. */
  command?(byte: number, side: number): void;
  data?(byte: number, side: number): void;
  poll(): void;
}

/** What a check may use of its module. */
export interface CheckContext {
  readonly wiring: LcdWiring;
  readonly device: LcdDevice;
  readonly controllers: readonly Controller[];
  readonly code: Uint8Array;
  readonly site: FirmwareWarnings['site'];
  seconds(): number;
  /** A bit for each chip that is selected. */
  selected(): number;
  /** Gives one warning of each `kind`. With no `site`, it is about the running instruction. */
  warn(
    kind: string,
    build: (wiring: LcdWiring) => Warning,
    site?: Site | null | (() => Site),
  ): void;
}

export const LEFT = 1;
export const RIGHT = 2;
export const BOTH = LEFT | RIGHT;
