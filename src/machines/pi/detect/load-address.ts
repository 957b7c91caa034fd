/** Notices an image that was linked for some other address than the one that it was tried at. */
import type { Detected } from '../../../core/settings.ts';
import { isMessage } from '../../../devices/pi/firmware.ts';
import { hex } from '../../../devices/pi/peripheral.ts';
import { addressText } from '../settings.ts';
import type { PiTrial } from './trial.ts';

/** With no stub, at the 32-bit address, at the old 64-bit one, and at the firmware's present one. */
const LOAD_ADDRESSES = [0, 0x8000, 0x8_0000, 0x20_0000];

/** The address to try instead, if the trial went wrong as it would for that one. */
export function suspectLoadAddress({ machine, request }: PiTrial): Detected | undefined {
  const { image, wiring, cpu, execution } = machine;
  const others = LOAD_ADDRESSES.filter((address) => address !== wiring.loadAddress);
  /** What the image would have at an address, if it were loaded at `base`. */
  const bytesAt = (address: number, base: number): Uint8Array =>
    address > base ? image.bytes.subarray(address - base) : new Uint8Array();
  const found = (base: number | undefined, evidence: string): Detected | undefined =>
    base === undefined ? undefined : { value: addressText(base), evidence };

  if (request && !request.isUnderstood) {
    const base = others.find((each) => isMessage(request.channel, bytesAt(request.address, each)));
    return found(base, `its mailbox message is at ${hex(request.address)}`);
  }
  const fault = execution.faults.first;
  const { pc } = cpu.engine;
  if (fault?.kind === 'privileged' && /_el3\b/.test(image.cpu.disassemble(fault.word, pc))) {
    return found(0, 'it starts at EL3');
  }
  const isOutside = pc < wiring.loadAddress || pc > wiring.loadAddress + image.bytes.length;
  if (fault?.kind !== 'undefined' || !isOutside || request) return undefined;
  const base = others.find((each) =>
    bytesAt(pc, each)
      .subarray(0, 4)
      .some((byte) => byte !== 0),
  );
  return found(base, `it jumps to ${hex(pc)}`);
}
