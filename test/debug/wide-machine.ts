/**
 * A toy machine with what the real ones lack: 64-bit values, addresses above 4 GB, stores of 16
 * bytes, and a framebuffer that moves and changes size. Its program is a list of instructions.
 */
import { valueOfEdit } from '../../src/core/input.ts';
import { restoreState, saveState } from '../../src/core/state.ts';
import { memoryDisplay } from '../../src/debug/memory-display.ts';
import { parseInteger, showNumber } from '../../src/debug/values.ts';

export const RAM = 2 ** 36;
export const PAGE = 1920 * 1080;
const PALETTE = Array.from({ length: 256 }, (_, i) => i * 0x010101);
const hex = (address) => showNumber(address, 8, 'hex');

class WideMachine {
  ticksPerSecond = 1000;
  status = 'running';
  controls = [];
  output = '';
  diagnostics = [];
  standing = null;
  now = 0;
  instructions = 0;
  wakeAt = 0;
  pc = 0;
  link = 0;
  x0 = new BigUint64Array(1);
  ram = new Uint8Array(2 * PAGE + 16);
  layout = Object.freeze({ start: RAM + 16, width: 8, height: 8, bitsPerDot: 8, pitch: 8 });
  #code;
  #watchers = [];
  #paused = false;

  constructor(code) {
    this.#code = code;
  }

  watch(event, handler) {
    const watcher = { event, handler };
    this.#watchers = [...this.#watchers, watcher];
    return () => {
      this.#watchers = this.#watchers.filter((each) => each !== watcher);
    };
  }

  run(until) {
    for (this.#paused = false; this.now < until && !this.#paused; this.now++) {
      if (this.now < this.wakeAt) continue;
      this.#report('code', this.pc, this.now);
      if (this.#paused) return;
      this.#execute(this.pc++);
      this.instructions++;
    }
  }

  input(input) {
    if (input.type !== 'edit') return;
    const bytes = new Uint8Array(BigUint64Array.of(valueOfEdit(input)).buffer);
    if (input.space === 'x') this.x0[0] = valueOfEdit(input);
    else this.ram.set(bytes.subarray(0, input.size), input.address - RAM);
  }

  screen() {
    const { start, width, height, pitch } = this.layout;
    const bytes = this.ram.subarray(start - RAM, start - RAM + height * pitch);
    const pixels = pitch === width ? bytes : bytes.filter((_, i) => i % pitch < width);
    return { look: 'pixels', width, height, pixels, palette: PALETTE };
  }

  notes() {
    return [];
  }

  save() {
    return saveState(this);
  }

  restore(snapshot) {
    restoreState(this, snapshot);
  }

  #execute(address) {
    const [name, operand] = this.#code[address];
    if (name === 'add') this.x0[0] += operand;
    if (name === 'stp') {
      const bytes = new Uint8Array(BigUint64Array.of(this.x0[0], this.x0[0]).buffer);
      this.ram.set(bytes, operand - RAM);
      this.#report('write', operand, 16, this.now);
    }
    if (name === 'show') {
      this.layout = Object.freeze({ bitsPerDot: 8, pitch: operand.width, ...operand });
      this.#report('layout', this.now);
    }
    if (name === 'sleep') {
      this.wakeAt = this.now + operand;
      this.#report('sleep', address, this.instructions);
    }
    if (name === 'bl') this.link = this.pc;
    if (name === 'b' || name === 'bl') this.pc = operand;
    if (name === 'ret') this.pc = this.link;
    if (name === 'bl' || name === 'ret') this.#report('call', name, address);
  }

  #report(event, ...details) {
    for (const watcher of this.#watchers) {
      if (watcher.event === event && watcher.handler(...details) === true) this.#paused = true;
    }
  }
}

function codeOf(code) {
  return {
    language: 'toy',
    sources: new Map(),
    labels: new Map(),
    roots: [0],
    addresses: [...code.keys()],
    hex,
    at(address) {
      const [name, operand] = code[address] ?? [];
      const next = { b: [operand], ret: [] }[name] ?? [address + 1];
      const call = name === 'bl' && { calls: operand, returnsTo: address + 1 };
      return name && { length: 1, ticks: 1, next, ...call };
    },
    disassemble: (address) => ({ code: '', text: code[address][0] }),
    statementsAt: () => [],
  };
}

function targetOf(machine, code) {
  const watchMemory = ({ address, size }, access, handler) =>
    machine.watch(
      access,
      (at, length, tick) =>
        at < address + size && at + length > address && handler(at, length, tick),
    );
  const long = { name: 'long', size: 8, format: 'signed' };
  const cpu = {
    code: codeOf(code),
    memory: {
      wordSize: 8,
      addressBits: 48,
      regions: [],
      globals: [0, 8].map((at, i) => ({ name: 'ab'[i], space: '', address: RAM + at, type: long })),
      locals: () => [],
      locate: (text) => parseInteger(text) && { space: '', address: parseInteger(text) },
      name: ({ address }) => hex(address),
      read: (_space, address) => machine.ram[address - RAM],
      isEditable: ({ address }) => address >= RAM,
    },
    get pc() {
      return machine.pc;
    },
    registers() {
      const [text, digits] = ['signed', 'hex'].map((as) => showNumber(machine.x0[0], 8, as));
      const cell = { space: 'x', address: 0, size: 8 };
      return [{ name: 'x0', group: '', hex: digits, text, cell, format: 'signed' }];
    },
    watchCode: (handler, stops) =>
      machine.watch(
        'code',
        (address, tick) => stops?.has(address) !== false && handler(address, tick),
      ),
    watchMemory,
    watchCalls: (stack, moved) =>
      machine.watch('call', (name, site) => {
        const made = { tick: machine.now, instructions: machine.instructions };
        if (name === 'ret') stack.leave(site, machine.pc);
        else
          stack.enter({
            site,
            target: machine.pc,
            returnsTo: site + 1,
            sp: 0,
            interrupt: false,
            made,
          });
        return moved?.();
      }),
    returns: () => [{ to: machine.link, sp: 0, interrupt: false, outer: () => [] }],
  };
  const framebuffer = {
    space: '',
    layout: () => machine.layout,
    colourOf(dot) {
      const { start, width, pitch } = machine.layout;
      return machine.ram[start - RAM + Math.floor(dot / width) * pitch + (dot % width)];
    },
    view: (address, length) => machine.ram.subarray(address - RAM, address - RAM + length),
    watchStores: (address, size, handler) => watchMemory({ address, size }, 'write', handler),
    watchLayout: (handler) => machine.watch('layout', handler),
  };
  return {
    machine,
    get idleUntil() {
      return machine.wakeAt;
    },
    cpu,
    display: memoryDisplay(framebuffer, 20),
    watchWaits: (kind, handler) => machine.watch(kind, handler),
  };
}

export function wideProgram(code) {
  return {
    title: 'wide',
    settings: () => [],
    start: () => new WideMachine(code),
    debugTargets: () => (machine) => targetOf(machine, code),
  };
}
