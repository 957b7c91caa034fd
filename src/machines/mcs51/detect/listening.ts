/** Tells when firmware begins to listen to its UART. Most turns the receiver on, and only sends. */
import type { Chip } from '../cpu/chip.ts';
import { IE, REN, SBUF, SCON } from '../cpu/sfr.ts';
import { accessesOf } from '../debug/accesses.ts';
import { EA, SERIAL } from '../peripherals/interrupts.ts';

/** RI is the first bit of SCON, so the two have one address. */
const RI_BIT = SCON;
const MODE_BITS = 0xc0;
const INTERRUPT_ON = EA | SERIAL;

/** See `Machine.detectListening`. */
export function detectListening(chip: Chip): () => boolean {
  const { sfr, rom } = chip;
  // Mode 0 is a shift register, and no console.
  const isReceiving = (): boolean => (sfr[SCON] & REN) !== 0 && (sfr[SCON] & MODE_BITS) !== 0;
  let hasPolled = false;
  const unwatch = chip.watch({
    stops: new Set([...rom.bytes.keys()].filter((at) => pollsReceiver(rom.bytes, at))),
    before() {
      hasPolled ||= isReceiving();
    },
  });
  return () => {
    const listens = hasPolled || (isReceiving() && (sfr[IE] & INTERRUPT_ON) === INTERRUPT_ON);
    if (listens) unwatch();
    return listens;
  };
}

/** Whether an instruction reads SBUF, RI, or all of SCON for other than to change it. */
function pollsReceiver(bytes: Uint8Array, at: number): boolean {
  if (bytes[at + 1] !== SCON && bytes[at + 1] !== SBUF) return false;
  const touches = (access: 'read' | 'write', space: string, address: number): boolean =>
    accessesOf(bytes, at, access).some((each) => each.space === space && each.address === address);
  return (
    touches('read', 'bit', RI_BIT) ||
    touches('read', 'sfr', SBUF) ||
    (touches('read', 'sfr', SCON) && !touches('write', 'sfr', SCON))
  );
}
