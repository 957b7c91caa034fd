import { A0, NONE, pinsOf, portMask } from '../../board/pins.ts';
import type { ExternalAccess, Trace } from '../pin-recorder.ts';
import type { Candidate } from './candidate.ts';
import {
  best,
  type ControllerMatch,
  type DisplayWrite,
  RECOGNISED,
  recognise,
} from './signatures.ts';

const MAX_ADDRESSES = 48;
/** An address is judged on this many of its writes. */
const SAMPLE = 200;
/** The rest of a longer run of writes to one address says nothing new. */
const RUN = 24;

/** Looks for MOVX addresses that are sent commands, and a twin one bit away that is sent data. */
export function* mappedCandidates({ external, reads }: Trace): Iterable<Candidate> {
  /** For each address, where its first writes are in the trace. */
  const writes = new Map<number, number[]>();
  const read = new Set<number>();
  const run = { address: -1, length: 0 };
  for (const [index, { address, byte }] of external.entries()) {
    if (byte === undefined) {
      read.add(address);
      continue;
    }
    run.length = address === run.address ? run.length + 1 : 1;
    run.address = address;
    const earlier = writes.get(address) ?? [];
    if (run.length <= RUN && earlier.length < SAMPLE) earlier.push(index);
    writes.set(address, earlier);
  }
  const matchAt = (command: number, rs: number): ControllerMatch => {
    const indexes = [command, command | (1 << rs)].flatMap((address) => writes.get(address) ?? []);
    const sample = indexes.sort((a, b) => a - b).map((index) => external[index]);
    return recognise(writesTo(sample, command, 1 << rs, rs), 'mapped');
  };
  // Devices are mapped above the RAM, whose variables may hold copies of the commands.
  const addresses = [...writes]
    .filter(([, indexes]) => new Set(indexes.map((index) => external[index].byte)).size >= 2)
    .map(([address]) => address)
    .sort((a, b) => b - a)
    .slice(0, MAX_ADDRESSES);
  const ports = addresses.flatMap((command) =>
    pinsOf(0xffff & ~command)
      .filter((rs) => writes.has(command | (1 << rs)))
      .map((rs) => ({ command, rs, ...matchAt(command, rs) })),
  );
  const top = best(ports);
  if (!top || top.score < RECOGNISED) return;

  const { command, rs, controller, score } = top;
  const selects = addresses
    .filter((other) => !(other & (1 << rs)) && pinsOf(other ^ command).length <= 2)
    .filter((other) => matchAt(other, rs).score >= RECOGNISED)
    .reduce((mask, other) => mask | (other ^ command), 0);
  const rw = pinsOf(0xffff & ~command & ~selects & ~(1 << rs)).find(
    (bit) => read.has(command | (1 << bit)) && !writes.has(command | (1 << bit)),
  );
  yield {
    controller,
    score,
    bus: 'mapped',
    lines: { rs: A0 + rs, rw: rw === undefined ? NONE : A0 + rw },
    address: command & ~selects,
    spare: pinsOf(selects).map((bit) => A0 + bit),
    // P0 is the bus, so firmware that reads it as a port hopes to find the status still there.
    pollsPort0: reads.some((pins) => pins & portMask(0)),
    transfers: () => writesTo(external, command, selects | (1 << rs), rs),
  };
}

/** The writes to an address, whatever its `ignored` bits. */
function writesTo(
  external: readonly ExternalAccess[],
  wanted: number,
  ignored: number,
  rs: number,
): DisplayWrite[] {
  const transfers: DisplayWrite[] = [];
  for (const { address, byte, levels } of external) {
    if (byte === undefined || (address ^ wanted) & ~ignored) continue;
    transfers.push({ isData: (address & (1 << rs)) !== 0, byte, levels, address });
  }
  return transfers;
}
