import {
  type Detections,
  resolveSettings,
  valuesOf,
  withDetected,
} from '../../../../core/settings.ts';
import { Mcs51Board } from '../../board/board.ts';
import { Lcd } from '../../parts/lcd/lcd.ts';
import { type LcdByte, recordingPort } from '../../parts/lcd/links/link.ts';
import { LCD_SETTINGS } from '../../parts/lcd/settings.ts';
import { lcdWiring } from '../../parts/lcd/wiring.ts';
import type { PartContext } from '../../parts/part.ts';
import type { DetectorInput } from '../parts.ts';

/** A trial lasts until either is reached. A slow chip is given four times the cycles. */
const LIMITS = { cycles: 3_000_000, bytes: 20_000 };
const SLICE_CYCLES = 100_000;

/** Runs the firmware with the LCD that was `found`, so that its controller can judge the traffic. */
export function measureLcd(found: Detections, evidence: DetectorInput): Detections {
  const wiring = lcdWiring(valuesOf(resolveSettings(withDetected(LCD_SETTINGS, found), {})));
  if (!wiring.type.measure) return {};
  const bytes: LcdByte[] = [];
  const build = (context: PartContext): Lcd => {
    const lcd = new Lcd(wiring, context);
    lcd.link.connect(recordingPort(bytes, lcd.module));
    return lcd;
  };
  const board = new Mcs51Board(evidence.roms, {
    ...evidence.wiring,
    parts: [...evidence.wiring.parts, { pins: 0, build }],
  });
  const cycles = LIMITS.cycles * (evidence.activity.isSlow ? 4 : 1);
  while (board.now < cycles && bytes.length < LIMITS.bytes) board.run(board.now + SLICE_CYCLES);
  return wiring.type.measure(bytes, evidence);
}
