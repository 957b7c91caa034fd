import { A0, NONE, pinsOf } from '../board/pins.ts';
import type { Candidate } from './candidate.ts';
import type { ExternalAccess, Trace } from './probe.ts';
import { best, RECOGNISED, recognise, type Transfer } from './signatures.ts';

const MAX_ADDRESSES = 48;

/** Looks for MOVX addresses that are sent commands, and a twin one bit away that is sent data. */
export function* mappedCandidates({ external }: Trace): Iterable<Candidate> {
  const values = new Map<number, Set<number>>();
  const read = new Set<number>();
  for (const { address, byte } of external) {
    if (byte === undefined) read.add(address);
    else values.set(address, (values.get(address) ?? new Set<number>()).add(byte));
  }
  // Devices are mapped above the RAM, whose variables may hold copies of the commands.
  const addresses = [...values.keys()]
    .filter((address) => (values.get(address)?.size ?? 0) >= 3)
    .sort((a, b) => b - a)
    .slice(0, MAX_ADDRESSES);
  const ports = addresses.flatMap((address) =>
    pinsOf(0xffff)
      .filter((rs) => values.has(address ^ (1 << rs)))
      .map((rs) => {
        const command = address & ~(1 << rs);
        return { command, rs, ...recognise(writesTo(external, command, 1 << rs, rs)) };
      }),
  );
  const top = best(ports);
  if (!top || top.score < RECOGNISED) return;

  const { command, rs, controller, score } = top;
  const selects = addresses
    .filter((other) => !(other & (1 << rs)) && pinsOf(other ^ command).length <= 2)
    .filter((other) => recognise(writesTo(external, other, 1 << rs, rs)).score >= RECOGNISED)
    .reduce((mask, other) => mask | (other ^ command), 0);
  const rw = pinsOf(0xffff & ~command & ~selects & ~(1 << rs)).find(
    (bit) => read.has(command | (1 << bit)) && !values.has(command | (1 << bit)),
  );
  yield {
    controller,
    score,
    bus: 'mapped',
    lines: { rs: A0 + rs, rw: rw === undefined ? NONE : A0 + rw },
    address: command & ~selects,
    spare: pinsOf(selects).map((bit) => A0 + bit),
    transfers: () => writesTo(external, command, selects | (1 << rs), rs),
  };
}

/** The writes to an address, whatever its `ignored` bits. */
function writesTo(
  external: readonly ExternalAccess[],
  wanted: number,
  ignored: number,
  rs: number,
): Transfer[] {
  const transfers: Transfer[] = [];
  for (const { address, byte, levels } of external) {
    if (byte === undefined || (address ^ wanted) & ~ignored) continue;
    transfers.push({ isData: (address & (1 << rs)) !== 0, byte, levels, address });
  }
  return transfers;
}
