/** Watchpoints, from what the instruction table says each instruction reads and writes. */
import type { Cell } from '../../../debug/api.ts';
import type { Address, Unwatch } from '../../../debug/target.ts';
import { type Chip, INTERRUPT_CYCLES } from '../cpu/chip.ts';
import { ACC, B, byteOfBit, DPH, DPL, P2, PSW, SP } from '../cpu/sfr.ts';
import { decode, type Mcs51Operand } from '../instructions.ts';
import type { Mcs51Code } from './code.ts';

type Access = 'read' | 'write';

const IMPLIED: Readonly<Record<string, readonly number[]>> = {
  A: [ACC],
  AB: [ACC],
  B: [B],
  C: [PSW],
  CY: [PSW],
  AC: [PSW],
  OV: [PSW],
  DPTR: [DPL, DPH],
};
/** A name in an effect, and whether it is being assigned to. */
const NAME = /(\$\d|\b(?:A|B|CY|AC|OV|DPTR|STACK)\b)( = )?/g;
/** Stands for an address that only the running chip can give. */
const ANY = Number.NaN;

export function directAddress(address: number): Address {
  return { space: address < 0x80 ? 'ram' : 'sfr', address };
}

export function watchMemory(
  chip: Chip,
  code: Mcs51Code,
  span: Cell,
  access: Access,
  handler: (address: number, size: number, tick: number) => unknown,
): Unwatch {
  const { bytes } = code.rom;
  const isBit = span.space === 'bit';
  const { space, address: start } = isBit ? directAddress(byteOfBit(span.address)) : span;
  const end = start + (isBit ? 1 : span.size);
  const isWatched = (each: Address): boolean =>
    each.space === 'bit'
      ? isBit
        ? each.address === span.address
        : isWatched(directAddress(byteOfBit(each.address)))
      : each.space === space && !(each.address < start || each.address >= end);
  const tell = (touched: readonly Address[], tick: number): boolean =>
    touched
      .map((each) =>
        isBit ? span : each.space === 'bit' ? directAddress(byteOfBit(each.address)) : each,
      )
      .map(({ address }) => handler(address, 1, tick))
      .includes(true);

  let touched: readonly Address[] = [];
  let startedAt = 0;
  return chip.watch({
    stops: new Set(code.filled.filter((at) => accessesOf(bytes, at, access).some(isWatched))),
    before(address) {
      touched = accessesOf(bytes, address, access, chip).filter(isWatched);
      startedAt = chip.cycles;
    },
    step: () => tell(touched, startedAt),
    trap() {
      const pushed = [1, 0].map((back) => ({ space: 'ram', address: chip.sfr[SP] - back }));
      const written = access === 'write' ? [...pushed, directAddress(SP)] : [];
      return tell(written.filter(isWatched), chip.cycles - INTERRUPT_CYCLES);
    },
  });
}

/** What an instruction reads or writes. Without the chip, stopped before it, some are `ANY`. */
export function accessesOf(bytes: Uint8Array, at: number, access: Access, chip?: Chip): Address[] {
  const { operands, effect } = decode(bytes[at]);
  const register = (address: number): number => chip?.sfr[address] ?? ANY;
  const bank = chip ? register(PSW) & 0x18 : ANY;
  const pointerAt = { space: 'ram', address: bank + (bytes[at] & 1) };
  const pointer = chip?.ram[pointerAt.address] ?? ANY;
  const dptr = register(DPH) * 256 + register(DPL);
  const page = chip?.xram.isInside(pointer) ? 0 : register(P2) * 256;

  const placesOf = ({ kind, offset }: Mcs51Operand): Address[] => {
    const byte = bytes[(at + offset) & 0xffff];
    const place: Partial<Record<Mcs51Operand['kind'], Address>> = {
      Rn: { space: 'ram', address: bank + (bytes[at] & 7) },
      '@Ri': { space: 'ram', address: pointer },
      '@Rx': { space: 'xram', address: page + pointer },
      '@DPTR': { space: 'xram', address: dptr },
      '@A+DPTR': { space: 'code', address: (dptr + register(ACC)) % 0x10000 },
      '@A+PC': { space: 'code', address: (at + 1 + register(ACC)) % 0x10000 },
      direct: directAddress(byte),
      bit: { space: 'bit', address: byte },
      '/bit': { space: 'bit', address: byte },
    };
    return place[kind] ? [place[kind]] : (IMPLIED[kind] ?? []).map(directAddress);
  };

  const found: Address[] = [];
  let sp = register(SP);
  for (const [, name, assigned] of effect.matchAll(NAME)) {
    const operand = operands[Number(name.slice(1)) - 1];
    const isWanted = (access === 'write') === Boolean(assigned);
    if (name === 'STACK') {
      const address = assigned ? ++sp : sp--;
      found.push(
        directAddress(SP),
        ...(isWanted ? [{ space: 'ram', address: address % 256 }] : []),
      );
    } else if (isWanted)
      found.push(...(operand ? placesOf(operand) : IMPLIED[name].map(directAddress)));
    if (access === 'read' && operand?.kind.startsWith('@R')) found.push(pointerAt);
  }
  return found;
}
