import { folderOf } from '../../src/core/files.ts';
import { assemble as assembleFolder } from '../../src/machines/mcs51/assembler/index.ts';
import { Chip } from '../../src/machines/mcs51/cpu/chip.ts';
import { Rom } from '../../src/machines/mcs51/cpu/rom.ts';

/** Assembles into runs of bytes. Lines end at `;` too, and `0x0B:` sets the address. */
export function assemble(source) {
  const text = source.replaceAll(';', '\n').replace(/^\s*(\d\w*):/gm, 'ORG $1\n');
  const { lines, diagnostics } = assembleFolder(
    folderOf(new Map([['test.a51', Buffer.from(text)]])),
    'test.a51',
  );
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new Error(`${error.message} ${text.split('\n')[error.line - 1]}`);
  return lines.map(({ address, bytes }) => [address, Uint8Array.from(bytes)]);
}

/** A chip on a board that only records what it does. Takes assembly or a Rom. */
export function bareChip(program, options = {}, overrides = {}) {
  const outside = [0xff, 0xff, 0xff, 0xff];
  const seen = { writes: [], sent: [], problems: [] };
  const rom = program instanceof Rom ? program : new Rom(assemble(program));
  const bus = {
    writePort: (port, latch) => seen.writes.push({ port, latch, cycle: chip.cycles, at: chip.at }),
    readPort: (port) => outside[port],
    readExternal: () => -1,
    writeExternal: () => false,
    transmit: (byte) => seen.sent.push({ byte, cycle: chip.cycles }),
    report: (problem) => seen.problems.push(problem),
    ...overrides,
  };
  const chip = new Chip(rom, bus, options);
  const board = {
    chip,
    outside,
    ...seen,
    run(cycles) {
      chip.run(chip.cycles + cycles);
      return board;
    },
    /** Puts levels on a port from outside. */
    drive(port, levels) {
      outside[port] = levels;
      chip.pinsChanged();
      return board;
    },
    /** Pulls pins low for some cycles, and lets them go for as long. */
    pulse(port, mask, cycles = 4) {
      const before = outside[port];
      return board
        .drive(port, before & ~mask)
        .run(cycles)
        .drive(port, before)
        .run(cycles);
    },
    /** The cycles from each change of a port's latch to the next. */
    periods(port = 1) {
      const cycles = seen.writes.filter((write) => write.port === port).map(({ cycle }) => cycle);
      return cycles.slice(1).map((cycle, i) => cycle - cycles[i]);
    },
  };
  return board;
}
