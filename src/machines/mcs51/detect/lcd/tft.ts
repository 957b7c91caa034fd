import { toByteString } from '../../../../core/byte-string.ts';
import type { Rom } from '../../cpu/rom.ts';
import { share } from './candidate.ts';

/**
 * A constant that is passed to a function: in R7 as Keil does, in DPL or DPTR as SDCC does, or in
 * A. The high byte of a word, and a second argument, may be set beside it.
 */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are opcodes.
const CALL = /(?:\x7f|\x75\x82|\x90\x00|\x74)(.)(?:[\x7c-\x7e].|[\xe4\xfc-\xfe]){0,4}\x12(..)/gs;

/** Commands that start the two families: the ST7735 and ILI9341, and the ILI9325 and R61503. */
const START_UPS = [
  [0x11, 0x29, 0x36, 0x3a],
  [0x01, 0x02, 0x03, 0x07, 0x08, 0x10, 0x11, 0x12, 0x13, 0x20],
];
/** An optimiser hides some calls, by sharing their code. */
const MIN_SHARE = 0.8;
/** Neither has this command, so a function that gets it too is being given every small number. */
const NO_COMMAND = 0x1b;

/**
 * Whether some function is called with a colour TFT's start-up commands. Such displays are
 * often on a 16-bit bus or an SPI unit, where the pins do not show the commands.
 */
export function startsTft(rom: Rom): boolean {
  const passed = new Map<string, Set<number>>();
  for (const [, value, callee] of toByteString(rom.bytes).matchAll(CALL)) {
    passed.set(callee, (passed.get(callee) ?? new Set<number>()).add(value.charCodeAt(0)));
  }
  return [...passed.values()].some(
    (values) =>
      !values.has(NO_COMMAND) &&
      START_UPS.some((commands) => share(commands, (command) => values.has(command)) >= MIN_SHARE),
  );
}
