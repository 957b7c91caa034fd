import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { DIALECTS } from '../../../src/machines/mips/dialect.ts';
import { FLAT_OUT_HZ } from '../../../src/machines/mips/options.ts';
import { DOUBLE, FLOAT, formatReal } from '../../../src/machines/mips/system/java-numbers.ts';
import { CLOCK, call, run, show, start } from './start.ts';

const data = (text) => `.data\ntext: .asciiz ${JSON.stringify(text)}\nbuffer: .space 64\n.text\n`;
const type = (machine, text) => {
  machine.input({ type: 'text', text });
  machine.run(machine.now + 1000);
};

describe('the console', () => {
  test('waits for a whole line, while time goes on', () => {
    const machine = start(`${call(5)}${show('$v0')}`);
    type(machine, '4');
    expect([machine.status, machine.now, machine.instructions]).toEqual(['waiting', 1000, 1]);
    type(machine, '2\n');
    expect([machine.status, machine.output]).toEqual(['ended', '42 ']);
  });

  test('reads the same lines however they end, and however the text is cut up', {
    tags: ['slow'],
  }, () => {
    const source = `${call(5)}${show('$v0')}`.repeat(3);
    const ending = fc.constantFrom('\n', '\r\n', '\r');
    const property = fc.property(ending, ending, fc.nat(9), (first, second, cut) => {
      const text = `1${first} 2 ${second}3`;
      const machine = start(source);
      type(machine, text.slice(0, cut));
      type(machine, text.slice(cut));
      machine.input({ type: 'eof' });
      machine.run(CLOCK);
      expect(machine.output).toBe('1 2 3 ');
    });
    fc.assert(property, { seed: 1 });
  });

  test('gives call 12 a key as it is struck, or the first character of a line', () => {
    const machine = start(`${call(12)}${show('$v0')}`.repeat(4));
    for (const text of ['a', '\n', 'bcd\n', 'é']) type(machine, text);
    expect(machine.output).toBe('97 10 98 233 ');
  });

  test('says so when the input runs out, even if there is a handler', () => {
    const machine = run(`${call(5)}.ktext 0x80000180\neret`);
    expect(machine.status).toBe('fault');
    expect(machine.diagnostics[0].message).toMatch(/input has ended/);
  });

  test('hands an outside host its streams, clock and sleeps, with no limit on output', () => {
    const seen = { 1: 0, 2: 0, slept: 0 };
    const outside = {
      write: (stream, text) => (seen[stream] += text.length),
      time: () => 2 ** 32 + 5,
      sleep: (ms) => (seen.slept += ms),
    };
    const source = `${data('x'.repeat(1000))}${call(15, 2, 'text', 3)}${call(32, 70)}${call(30)}
      move $s0, $a0\nmove $s1, $a1\nli $t0, 2000\ntop: ${call(4, 'text')}subi $t0, $t0, 1\nbnez $t0, top`;
    const machine = run(source, { outside });
    expect([machine.status, machine.output]).toEqual(['ended', '']);
    expect(seen).toEqual({ 1: 2_000_000, 2: 3, slept: 70 });
    expect([...machine.cpu.registers.subarray(16, 18)]).toEqual([5, 1]);
  });
});

describe('dialogs', () => {
  test('ask once, however long the answer takes', () => {
    const machine = start(`${data('Age?')}${call(51, 'text')}${show('$a0', '$a1')}`);
    for (const text of ['', '1', '9\n']) type(machine, text);
    expect(machine.output).toBe('Age?\n19 0 ');
  });

  test.each([
    [50, 'Yes\n', '0 7'],
    [50, 'n\n', '1 7'],
    [50, 'cancel\n', '2 7'],
    [50, '', '-1 7'],
    [51, 'x\n', '0 -1'],
    [51, '', '0 -2'],
    [51, '\n', '0 -3'],
  ])('call %i answers %j with %s', (number, input, answers) => {
    const { output } = run(`${data('?')}${call(number, 'text', 7)}${show('$a0', '$a1')}`, {
      input,
    });
    expect(output.split('\n')[1]).toBe(`${answers} `);
  });

  test('cut a string to its buffer, and show values after messages', () => {
    const source = `${data('> ')}${call(54, 'text', 'buffer', 4)}${show('$a1')}
      ${call(59, 'text', 'buffer')}${call(53, 'text')}mov.d $f12, $f0\n${call(58, 'text')}`;
    expect(run(source, { input: 'abcdef\n2.5\n' }).output).toBe('> \n-4 > abc\n> \n> 2.5\n');
  });
});

describe('files', () => {
  const withFile = (number, size) =>
    `move $a0, $s7\nla $a1, buffer\nli $a2, ${size}\nli $v0, ${number}\nsyscall\n`;
  const open = (mode) => `${call(13, 'text', mode)}move $s7, $v0\n`;
  const close = `move $a0, $s7\n${call(16)}`;
  const print = `${open(0)}${withFile(14, 20)}${call(4, 'buffer')}`;
  const write = (mode) => `${call(8, 'buffer', 9)}${open(mode)}${withFile(15, 2)}${close}`;
  const files = { 'art/ship.txt': 'ship', 'old/ship.txt': 'wreck' };
  const written = (machine) =>
    Object.fromEntries(
      [...machine.written()].map(([path, bytes]) => [path, Buffer.from(bytes).toString()]),
    );

  test.each(['art/ship.txt', 'C:\\Users\\me\\Game\\Art\\ship.txt', '/home/me/art/ship.txt'])(
    'reads %s from the folder',
    (path) => expect(run(data(path) + print, { files }).output).toBe('ship'),
  );

  test('appends over the folder, reads that back, and forgets it on a restore', () => {
    const machine = start(data('art/ship.txt') + write(9) + print, { files });
    const before = machine.save();
    type(machine, 's!\n');
    expect([machine.output, written(machine)]).toEqual(['ships!', { 'art/ship.txt': 'ships!' }]);
    machine.restore(before);
    expect(written(machine)).toEqual({});
  });

  test.each([
    ['/etc/passwd', { passwd: 'hi' }],
    ['D:\\game\\art\\ship.txt', { 'art/ship.txt': 'hi' }],
    ['ship.txt', { 'ship.txt': 'hi' }],
    ['../escape.txt', {}],
    ['a/../../escape.txt', {}],
    ['.git/config', {}],
    ['/home/me/.bashrc', {}],
    ['', {}],
  ])('keeps a write to %j inside the folder', (path, expected) => {
    expect(written(run(data(path) + write(1), { files, input: 'hi' }))).toEqual(expected);
  });

  test('appends to what the same name reads, whatever its letter case', () => {
    const source = data('Art/Ship.txt') + write(9) + print;
    expect(run(source, { files, input: 's!' }).output).toBe('ships!');
  });

  test('warns of a file that is not there', () => {
    const machine = run(`${data('maze.txt')}${open(0)}${show('$s7')}`);
    expect(machine.output).toBe('-1 ');
    expect(machine.diagnostics).toMatchObject([{ severity: 'warning', line: 8 }]);
  });

  test('stops a program that writes without end', { tags: ['slow'] }, () => {
    const machine = run(`${data('big')}${open(1)}top: ${withFile(15, 1_000_000)}j top`);
    expect(machine.status).toBe('limit');
    expect(machine.diagnostics[0].message).toMatch(/16 MiB/);
  });
});

describe('random numbers', () => {
  const draws = (stream) => `${call(41, stream)}${show('$a0')}`;

  test("stream 0 is Java's generator on the run's seed, whatever other streams do", () => {
    const random = new Random(42);
    const [first, , , second] = run(draws(0) + draws(1) + draws(2) + draws(0), {
      seed: 42,
    }).output.split(' ');
    expect([first, second]).toEqual([`${random.bits(32)}`, `${random.bits(32)}`]);
    expect(first).toBe('-1170105035');
  });

  test('seeded streams keep apart', () => {
    const source = call(40, 5, 42) + call(40, -9, 42) + draws(5) + draws(-9) + draws(5) + draws(-9);
    expect(run(source).output).toBe('-1170105035 -1170105035 234785527 234785527 ');
  });

  test('a program that names a new stream with every call never falls into a cycle', () => {
    const source = `li $a1, 6\nli $t0, 600\ntop: li $v0, 42\nsyscall\n${call(1)}subi $t0, $t0, 1\nbnez $t0, top`;
    const { output } = run(source);
    expect(new Set(output).size).toBe(6);
    expect(output.indexOf(output.slice(-20))).toBe(580);
  });

  test("the Pitt fork's results come in $v0", () => {
    const options = { seed: 42, dialect: DIALECTS.pitt };
    expect(run(`${call(41, 0)}${show('$v0', '$a0')}`, options).output).toBe('-1170105035 0 ');
  });
});

describe('time and sound', () => {
  test('the seed fixes the calendar', () => {
    const time = (seed) => run(`${call(30)}${show('$a0', '$a1')}`, { seed }).output;
    expect(time(1)).toBe(time(1));
    expect(time(1)).not.toBe(time(2));
  });

  test('a program that polls the clock flat out needs few instructions to pass a second', () => {
    const source = `${call(30)}addiu $s0, $a0, 1000\ntop: ${call(30)}bne $a0, $s0, top`;
    const machine = run(source, { clock: FLAT_OUT_HZ });
    expect(machine.status).toBe('ended');
    expect(machine.instructions).toBeLessThan(1_000_000);
  });

  test('notes are logged, with defaults for values out of range, and call 33 waits', () => {
    const machine = run(call(33, 72, 250, 9, 64) + call(31, 200, -1, -1, 128));
    expect(machine.notes(0)).toMatchObject([
      { at: 5, pitch: 72, ms: 250, instrument: 9, volume: 64 },
      { at: 250_010, pitch: 60, ms: 1000, instrument: 0, volume: 100 },
    ]);
  });
});

describe('real numbers', () => {
  test.each([
    [FLOAT, 0.1, '0.1'],
    [FLOAT, 1e7, '1.0E7'],
    [FLOAT, 0.00099, '9.9E-4'],
    [FLOAT, 1.00390625, '1.0039062'],
    [FLOAT, 2 ** 30, '1.07374182E9'],
    [FLOAT, 1e11, '9.9999998E10'],
    [FLOAT, 2 ** -149, '1.4E-45'],
    [DOUBLE, 2e23, '1.9999999999999998E23'],
    [DOUBLE, Number.MIN_VALUE, '4.9E-324'],
    [DOUBLE, -Number.MAX_VALUE, '-1.7976931348623157E308'],
    [DOUBLE, -0, '-0.0'],
  ])('print as Java 17 prints them: %#', (format, value, text) => {
    expect(formatReal(format === FLOAT ? Math.fround(value) : value, format)).toBe(text);
  });

  test('read back as themselves', () => {
    const property = fc.property(fc.double(), fc.float(), (double, float) => {
      expect(Number(formatReal(double, DOUBLE))).toBe(double);
      expect(Math.fround(Number(formatReal(float, FLOAT)))).toBe(float);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
