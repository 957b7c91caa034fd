/** Finds a handler for the keyboard that cannot run, because the keyboard does not interrupt. */
import type { MipsProgramState } from '../explain/program-state.ts';

const INTERRUPT_ENABLE = 2;
/** `lui` of the device page, into any register. */
const [LUI_MASK, LUI_DEVICES] = [0xffe0_ffff, 0x3c00_ffff];

export function keyboardInterrupts({ image, memory }: MipsProgramState): boolean {
  return ((memory.peek(image.layout.devices.start) ?? 0) & INTERRUPT_ENABLE) !== 0;
}

/** Whether the exception handler addresses the devices. One for faults alone does not. */
export function handlesDevices({ image: { text, layout } }: MipsProgramState): boolean {
  return text.some(
    ({ address, words }) =>
      address >= layout.kernelText.start && words.some((word) => (word & LUI_MASK) === LUI_DEVICES),
  );
}
