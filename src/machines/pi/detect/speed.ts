/** A game must feel as it did where it was written, and QEMU is far faster than a board. */
import type { Detected, Detections } from '../../../core/settings.ts';
import { MODELS } from '../board/models.ts';
import { BOARD_SPEED } from '../settings.ts';
import type { PiTrial } from './trial.ts';

/** Millions of instructions a second, for a program that counts out its delays on QEMU. */
const QEMU_SPEED = 500;
/** For one that reads a clock. It needs only to draw quickly, and any host can keep this up. */
const TIMED_SPEED = 200;
/** `mrs` of CNTPCT_EL0 and of CNTVCT_EL0, less the five bits that name a register. */
const COUNTER_READS = [0xd53be020, 0xd53be040];

export function findSpeed(trial: PiTrial, input: Detections): Detected {
  const { image, wiring } = trial.machine;
  const onBoard = (reason: string): Detected => ({
    value: wiring.model.speed ?? BOARD_SPEED,
    evidence: `a real board's, since ${reason}`,
  });
  if (input.pad) return onBoard('QEMU has no pad');
  if (input.buttons && !trial.isCordobaTemplate) return onBoard('QEMU has no buttons');
  if (trial.readsTimer || readsCounter(image.bytes)) {
    return { value: TIMED_SPEED, evidence: 'fast, since the program keeps time by a clock' };
  }
  if (image.cpu.name === 'A32') return onBoard('32-bit programs were written on one');
  if (wiring.model === MODELS.pi4 && trial.firstAccess) return onBoard('QEMU long had no Pi 4');
  return { value: QEMU_SPEED, evidence: "about QEMU's, since the program reads no clock" };
}

/** The image is searched, since a menu may wait for a key before any clock is read. */
function readsCounter(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at + 4 <= bytes.length; at += 4) {
    if (COUNTER_READS.includes((view.getUint32(at, true) & ~0x1f) >>> 0)) return true;
  }
  return false;
}
