import { Chip } from '../../src/machines/mcs51/cpu/chip.ts';
import { Rom } from '../../src/machines/mcs51/cpu/rom.ts';
import { BIT_NAMES, SFR_NAMES } from '../../src/machines/mcs51/cpu/sfr.ts';
import { INSTRUCTIONS } from '../../src/machines/mcs51/instructions.ts';

const NAMES = new Map([...SFR_NAMES, ...BIT_NAMES].map(([address, name]) => [name, address]));
const SHAPES = {
  Rn: /^R[0-7]$/,
  '@Ri': /^@R[01]$/,
  '@Rx': /^@R[01]$/,
  '#data': /^#/,
  '#data16': /^#/,
  '/bit': /^\//,
};
const VALUE = /^(?!(A|AB|C|DPTR|R[0-7])$)[\w$]/;
const BIT = /\.[0-7]$/;

function fits(kind, text) {
  const isBit = BIT.test(text) || [...BIT_NAMES.values()].includes(text);
  if (kind === 'bit' || kind === 'direct') return VALUE.test(text) && isBit === (kind === 'bit');
  if (kind === 'rel' || kind.startsWith('addr')) return VALUE.test(text);
  return SHAPES[kind]?.test(text) ?? kind === text;
}

/** Just enough of an assembler for tests. Lines end at `;` too, and `0x0B:` sets the address. */
export function assemble(source) {
  const labels = new Map();
  const lines = [];
  let address = 0;
  for (const line of source.split(/[;\n]/)) {
    const [, label, mnemonic, list] = /^\s*(?:(\w+):)?\s*(\S*)\s*(\S*)\s*$/.exec(line);
    if (/^\d/.test(label)) address = Number(label);
    else if (label) labels.set(label, address);
    if (!mnemonic) continue;
    const texts = list ? list.split(',') : [];
    const instruction = INSTRUCTIONS.find(
      ({ operands, ...each }) =>
        each.mnemonic === mnemonic &&
        operands.length === texts.length &&
        operands.every(({ kind }, i) => fits(kind, texts[i])),
    );
    if (!instruction) throw new Error(`No such instruction: ${line}`);
    lines.push({ address, instruction, texts });
    address += instruction.length;
  }
  return lines.map((line) => [line.address, encode(line, labels)]);
}

function encode({ address, instruction, texts }, labels) {
  const bytes = Uint8Array.from({ length: instruction.length }, () => instruction.opcodes[0]);
  for (const [i, { kind, offset }] of instruction.operands.entries()) {
    const [name, bit] = texts[i].replace(/^([#/]|@?R(?=\d$))/, '').split('.');
    let value = name === '$' ? address : (labels.get(name) ?? NAMES.get(name) ?? Number(name));
    if (bit) value = (value < 0x80 ? (value - 0x20) * 8 : value) + Number(bit);
    if (/^@?R/.test(kind)) bytes[0] += value;
    else if (kind.endsWith('16')) bytes.set([value >> 8, value], offset);
    else if (kind === 'rel') bytes[offset] = value - address - bytes.length;
    else if (kind === 'addr11') bytes.set([bytes[0] | ((value >> 3) & 0xe0), value]);
    else if (/direct|bit|data/.test(kind)) bytes[offset] = value;
  }
  return bytes;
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
