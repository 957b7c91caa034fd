/**
 * This folder describes each LCD controller to the board and to detection. `type.ts` is the
 * contract.
 */
import { HD44780 } from './hd44780.ts';
import { KS0108 } from './ks0108.ts';
import { PCD8544 } from './pcd8544.ts';
import { SSD1306 } from './ssd1306.ts';
import { ST7565 } from './st7565.ts';
import { ST7920 } from './st7920.ts';
import { T6963C } from './t6963c.ts';
import type { LcdType } from './type.ts';

/** Where traffic suits two equally, the first is taken. */
export const CONTROLLERS: readonly LcdType[] = [
  KS0108,
  ST7920,
  SSD1306,
  HD44780,
  ST7565,
  PCD8544,
  T6963C,
];

export function controllerNamed(name: unknown): LcdType | undefined {
  return CONTROLLERS.find((type) => type.name === name);
}
