/**
 * This folder has the parts that a board can carry. A part is a device from src/devices with its
 * settings, its pins and its detector. `part.ts` is the contract, and this file is the list.
 */
import { CLOCK } from './clock.ts';
import { EEPROM } from './eeprom.ts';
import { DISPLAY, SECOND_DISPLAY } from './lcd/index.ts';
import { LEDS } from './leds/index.ts';
import type { PartType } from './part.ts';

/**
 * Every kind of part, in the order in which they are detected and their screens are laid out.
 * Parts that take commands come first, because a looser detector could mistake their traffic.
 */
export const PARTS: readonly PartType[] = [DISPLAY, SECOND_DISPLAY, CLOCK, EEPROM, LEDS];
