/** Mistakes in the use of memory that do not stop a program here. */
import type { Advice } from '../../../core/diagnostic.ts';
import { hex } from '../../../devices/pi/peripheral.ts';
import type { CpuType } from '../cpu.ts';
import { WORDING } from './wording.ts';

export function unaligned(
  cpu: CpuType,
  access: 'load' | 'store',
  address: number,
  size: number,
): Advice {
  return {
    message: `This ${size}-byte ${access} is at the unaligned address ${hex(address)}. It works here, but faults on a real Pi whose MMU is off.`,
    remedy: `Align the data to ${size} bytes. For C, compile with ${WORDING[cpu.name].alignOption}.`,
  };
}

export function nullPointer(access: 'load' | 'store', address: number): Advice {
  const verb = access === 'load' ? 'reads' : 'writes';
  return {
    message: `This ${verb} address ${hex(address)}, which suggests a null pointer. A Pi has RAM there, so nothing stops it.`,
    remedy: 'Check that the pointer was set. A framebuffer address stays 0 if its request fails.',
  };
}
