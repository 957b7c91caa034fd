import { describe, expect, test } from 'vitest';
import { LAYOUTS } from '../../../src/machines/mips/layout.ts';
import { machineContract } from '../../support/contract.ts';
import { CLOCK, call, EXIT, run, show, start } from './start.ts';

const PAGE = 0xffff_0000;

/** A key that interrupts, a load that clears it, a store that starts a timer, and a picture. */
class TestBoard {
  controls = Object.freeze([{ name: 'a' }, { name: 'b' }]);
  alarmAt = Number.POSITIVE_INFINITY;
  alarms = 0;
  #bus;
  #page;

  constructor(bus) {
    this.#bus = bus;
    this.#page = bus.view(PAGE, 64);
  }

  hooks() {
    const startTimer = (_address, _size, ticks) => {
      this.alarmAt = this.#bus.now + ticks;
    };
    return [
      { start: PAGE + 4, end: PAGE + 8, load: () => this.#page.fill(0, 4, 8) },
      { start: PAGE + 8, end: PAGE + 12, store: startTimer },
    ];
  }

  alarm() {
    this.alarmAt = Number.POSITIVE_INFINITY;
    this.alarms++;
    this.#interrupt(0x400);
  }

  input(input) {
    if (input.type !== 'press') return;
    this.#page[4] = input.control.charCodeAt(0);
    this.#interrupt(0x100);
  }

  screen() {
    return { look: 'pixels', width: 8, height: 8, pixels: this.#page, palette: null };
  }

  #interrupt(cause) {
    if ((this.#bus.status & 2) === 0) this.#bus.interrupt(cause);
  }
}

const board = (bus) => new TestBoard(bus);

const BUSY = `
  .data
name: .asciiz "log.txt"
  .text
  ${call(13, 'name', 1)} move $s7, $v0
  ${call(40, 7, 99)}
frame:
  li $t0, 300
  sw $t0, 0xffff0008
  ${call(42, 0, 3000000)} andi $t1, $a0, 31
  sb $a0, 0x10000000($a0)
  sb $a0, 0xffff0010($t1)
  sll $t1, $t1, 10
  subu $sp, $sp, $t1
  sw $a0, ($sp)
  li $v0, 1
  syscall
  ${call(43, 7)} add.s $f2, $f2, $f0
  ${call(30)} lw $t2, patch
  xori $t2, $t2, 1
  sw $t2, patch
patch:
  addiu $s0, $s0, 2
  teqi $s1, 3
  ${call(31, 60, 10, 0, 100)} ${call(9, 40)}
  move $a0, $s7
  la $a1, name
  li $a2, 3
  li $v0, 15
  syscall
  addiu $s1, $s1, 1
  andi $t0, $s1, 15
  bnez $t0, rest
  nop
  ${call(5)} addu $s2, $s2, $v0
rest:
  li $t0, 100
count:
  addiu $t0, $t0, -1
  bgtz $t0, count
  ${call(32, 40)}
  j frame
  nop

  .ktext 0x80000180
  mfc0 $k0, $13
  andi $k0, $k0, 0x7c
  beqz $k0, interrupted
  mfc0 $k1, $14
  addiu $k1, $k1, 4
  mtc0 $k1, $14
interrupted:
  lui $k0, 0xffff
  lw $k1, 4($k0)
  addu $s3, $s3, $k1
  eret`;

function contract(name, source, options) {
  const program = {
    settings: () => [],
    start: (_, seed) => start(source, { clock: 20_000, seed, ...options }),
  };
  machineContract(name, program, { ms: 3000, runs: 4 });
}

contract('a busy MIPS program', BUSY, { board, selfModifying: true });
contract('one with delay slots', BUSY, { board, selfModifying: true, delayedBranching: true });
contract('one that spins', `${call(32, 700)} end: j end\n.ktext 0x80000180\neret`, { board });
contract('one that faults', `${call(5)} ${call(32, 100)} jr $ra`);

test('the busy program really does keep running', () => {
  const machine = run(BUSY, { board, selfModifying: true, seconds: 1, input: '5\n6\n' });
  expect(machine.diagnostics).toEqual([]);
  expect(machine.cpu.registers[17]).toBeGreaterThan(20);
  expect(machine.written().get('log.txt').length).toBeGreaterThan(60);
});

describe('time', () => {
  test('an instruction takes a tick, and a program that ends keeps its time', () => {
    const machine = start(`nop\nnop\n${EXIT}`);
    machine.run(3);
    expect([machine.now, machine.instructions, machine.status]).toEqual([3, 3, 'running']);
    machine.run(100);
    expect([machine.now, machine.instructions, machine.status]).toEqual([4, 4, 'ended']);
  });

  test('sleeps leave the same state in one long run as tick by tick', () => {
    const source = `again: addi $t0, $t0, 1\n${call(32, 1)}\n${call(32, 0)}\nli $v0, 30\nsyscall\nj again`;
    const [whole, stepped] = [start(source, { clock: 20_000 }), start(source, { clock: 20_000 })];
    const first = whole.save();
    for (let until = 1; until < 100; until++) {
      whole.restore(first);
      whole.run(until);
      stepped.run(until);
      expect([whole.now, whole.instructions, whole.idleUntil, ...whole.cpu.registers]).toEqual([
        until,
        stepped.instructions,
        stepped.idleUntil,
        ...stepped.cpu.registers,
      ]);
    }
  });

  test('a last sleep is slept before the program runs off its end', () => {
    expect(run(call(32, 500)).now).toBe(CLOCK / 2 + 2);
  });

  test('a jump to itself costs the host nothing, and MARS counts it once', () => {
    const machine = run('nop\nend: j end', { seconds: 1e7 });
    expect([machine.status, machine.instructions, machine.fetches]).toEqual(['running', 1e13, 2]);
  });

  test('the step limit stops it on that instruction', () => {
    const machine = run('top: addiu $t0, $t0, 1\nj top', { stepLimit: 1001 });
    expect([machine.status, machine.cpu.registers[8]]).toEqual(['limit', 501]);
  });
});

describe('a board', () => {
  test('has its alarm on time, and interrupts in place of the next instruction', () => {
    const source = `lui $t0, 0xffff\nli $t1, 10\nsw $t1, 8($t0)\n${'addiu $s0, $s0, 1\n'.repeat(20)}
      .ktext 0x80000180\nmfc0 $t2, $13\nmfc0 $t3, $14\n${show('$s0', '$t2', '$t3')}`;
    expect(run(source, { board }).output).toBe(`9 1024 ${0x40_0000 + 4 * 12} `);
  });

  test('sees only the accesses that it hooks, even between plain ones', () => {
    const seen = [];
    const note = (kind) => (address, size, value) => seen.push([kind, address - PAGE, size, value]);
    const hooks = () => [
      { start: PAGE + 4, end: PAGE + 8, load: note('load'), narrowStore: note('narrow') },
      { start: PAGE + 17, end: PAGE + 18, store: note('store') },
    ];
    const accesses = ['sw', 'sb', 'lb'].flatMap((op) =>
      [0, 4, 8, 16, 20].map((offset) => `${op} $t1, ${offset}($t0)`),
    );
    const source = `lui $t0, 0xffff\nli $t1, -2\n${accesses.join('\n')}`;
    run(source, { board: () => ({ controls: [], hooks, input() {}, screen: () => null }) });
    expect(seen).toEqual([
      ['store', 16, 4, 0xffff_fffe],
      ['narrow', 4, 1, 0xfe],
      ['load', 4, 1, 0xfe],
    ]);
  });

  test('that interrupts a program with no handler stops it, with a reason', () => {
    const machine = start('top: nop\nj top', { board });
    machine.input({ type: 'press', control: 'a' });
    machine.run(10);
    expect(machine.diagnostics[0].message).toMatch(/no handler/);
  });
});

describe('a watcher', () => {
  const FILL = `.data\narray: .space 400\n.text\nla $t0, array\nli $t1, 100
    top: sw $t1, ($t0)\naddiu $t0, $t0, 4\naddiu $t1, $t1, -1\nbnez $t1, top\n${call(1, 7)}`;

  test('stops a run just after the store that it looks for', () => {
    const machine = start(FILL);
    machine.run(20);
    let seen = null;
    const store = (address, _, value) => {
      seen = { address, value, pc: machine.cpu.pc, now: machine.now };
      return true;
    };
    machine.watch({ ranges: [{ start: 0x1001_0028, end: 0x1001_002c }], store });
    machine.run(1000);
    expect(seen).toEqual({ address: 0x1001_0028, value: 90, pc: 0x40_000c, now: 43 });
    expect(machine.now).toBe(44);
  });

  test('sees every step and call, and changes nothing', () => {
    const machine = start(FILL);
    const [steps, calls] = [[], []];
    machine.watch({ step: (pc) => steps.push(pc), syscall: (n) => calls.push(n), store() {} });
    machine.input({ type: 'eof' });
    machine.run(10 * CLOCK);
    expect([steps.length, steps[7], calls]).toEqual([406, 0x40_000c, [1]]);
    expect(machine.save()).toEqual(run(FILL).save());
  });
});

describe('memory', () => {
  const sizeOf = (state) =>
    ArrayBuffer.isView(state)
      ? state.byteLength
      : Object.values(typeof state === 'object' ? (state ?? {}) : {}).reduce(
          (sum, each) => sum + sizeOf(each),
          0,
        );

  test('is saved only as far as stores have reached', () => {
    const machine = run('.data\nx: .word 1\n.text\nsw $sp, ($sp)\nlw $t0, 0x103ffffc');
    expect(sizeOf(machine.save())).toBeLessThan(200_000);
  });

  test('that was first stored to after a snapshot is zero again on restoring it', () => {
    const places = [0x1030_0000, 0x7fd0_0000, 0x9000_1000];
    const machine = start(`li $t0, 5\n${places.map((at) => `sw $t0, ${at}`).join('\n')}`);
    const before = machine.save();
    machine.run(100);
    const after = machine.save();
    machine.restore(before);
    expect(places.map((at) => machine.memory.peek(at))).toEqual([0, 0, 0]);
    machine.run(100);
    machine.restore(before);
    expect(places.map((at) => machine.memory.peek(at))).toEqual([0, 0, 0]);
    machine.restore(after);
    expect(places.map((at) => machine.memory.peek(at))).toEqual([5, 5, 5]);
  });

  test.each(Object.keys(LAYOUTS))('holds arguments in the %s layout', (name) => {
    const source = `move $t0, $a0\nlw $a0, 4($a1)\n${call(4)}${show('$t0')}`;
    expect(run(source, { layout: LAYOUTS[name], arguments: ['one', 'two'] }).output).toBe('two2 ');
  });
});

test('a branch reaches a label that is too far for its word', () => {
  expect(run(`b far\n${EXIT}.text 0x00500000\nfar: ${call(1, 7)}`).output).toBe('7');
});

test('machines that take turns do not disturb each other', () => {
  const source = `top: ${call(42, 0, 10)} ${call(1)} j top`;
  const machines = [1, 2, 3].map((seed) => start(source, { seed }));
  for (let tick = 0; tick <= 700; tick += 7) for (const each of machines) each.run(tick);
  const alone = [1, 2, 3].map((seed) => run(source, { seed, seconds: 700 / CLOCK }).output);
  expect(machines.map(({ output }) => output)).toEqual(alone);
  expect(new Set(alone).size).toBe(3);
});
