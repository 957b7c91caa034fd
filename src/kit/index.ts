/**
 * The kit is the library for games written in TypeScript: drivers for the boards' displays and
 * keys, and helpers for drawing, text and scores. A cartridge may import this file and no other.
 */
export type { Cells } from '../core/cells.ts';
export type { Bot } from '../core/program.ts';
export type { Random } from '../core/random.ts';
export { Ring } from '../core/ring.ts';
export type { Screen } from '../core/screen.ts';
export type { Setting, SettingValues } from '../core/settings.ts';
export { NOISE, type NoteLog, SQUARE_WAVE } from '../core/sound.ts';
export type { FramebufferMode } from '../devices/displays/framebuffer.ts';
export { GREEN, LED_SIZE, OFF, RED, YELLOW } from '../devices/displays/led-panel.ts';
export { KEY_CODES } from '../devices/input/keypad.ts';
export type { Board } from '../machines/cartridge/board/board.ts';
export { LcdBoard, LcdButton } from '../machines/cartridge/board/lcd-board.ts';
export { LedBoard } from '../machines/cartridge/board/led-board.ts';
export { PiBoard } from '../machines/cartridge/board/pi-board.ts';
export type { Game } from '../machines/cartridge/machine.ts';
export { type Cartridge, defineCartridge } from '../machines/cartridge/program.ts';
export { Ks0108Port } from './drivers/ks0108-port.ts';
export { Leds } from './drivers/leds.ts';
export { Pad, PadButton } from './drivers/pad.ts';
export { Pixels } from './drivers/pixels.ts';
export { StripLcd, type StripPort } from './drivers/strip-lcd.ts';
export { FONT } from './font.ts';
export { GLYPH_SIZE, Glyphs } from './glyphs.ts';
export { pickCell } from './pick.ts';
export { newScoreboard, type Scoreboard } from './scoreboard.ts';
export { Sprite } from './sprite.ts';
export { DIRECTIONS, DOWN, DX, DY, LEFT, opposite, RIGHT, Steering, UP } from './steering.ts';
export { DotSurface, Surface, TRANSPARENT } from './surface.ts';
export { drawCentred, drawNumber, drawText } from './text.ts';
