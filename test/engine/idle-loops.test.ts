import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { INTEGER_OPERATORS } from '../../src/engine/arithmetic.ts';
import { onIntervals } from '../../src/engine/idle/intervals.ts';
import { ALARM, KEY, KEY_READY, MICROSECONDS, ToyMachine, twins } from './toy-machine.ts';

const NOW = `ldw 1 14 - ${MICROSECONDS}`;
/** x9 counts frames, and x8 is 2 ** 14. */
const game = (wait, rest = '') =>
  `addi 8 0 - 1; lsl 8 8 - 14; lsl 13 8 - 6\nframe: ${wait}\naddi 9 9 - 1; b - - - frame\n${rest}`;

const WAITS = {
  'on a microsecond counter that wraps': game(
    `${NOW}; add 2 1 0\nwait: ${NOW}; sub 1 1 2; addw 1 1; subs 0 1 8; bc - - lo wait`,
  ),
  'on a counter that is faster than the instructions, through a call': game(
    'bl - - - now; lsl 2 8 - 5; add 2 2 1\nwait: bl - - - now; subs 0 1 2; bc - - lt wait',
    'now: push 15 13 - -8; count 1; popj - 13',
  ),
  'on a serial port, counting its iterations': game(
    `wait: addi 3 3 - 1; ldw 1 14 - ${KEY_READY}; subsi 0 1; bc - - eq wait; ldw 1 14 - ${KEY}`,
  ),
  'by counting a register down to zero': game('lsl 1 8 - 3\nwait: subsi 1 1 - 1; bc - - ne wait'),
  'by counting in memory, as unoptimised code does': game(
    'stw 0 13; lsl 2 8 - 2\nwait: ldw 1 13; addw 1 1 - 1; stw 1 13; ldw 1 13; subs 0 1 2; bc - - lt wait',
  ),
  'on a flag that an interrupt sets': game(
    `stw 0 13; stw 8 14 - ${ALARM}\nwait: ldw 1 13; subsi 0 1; bc - - eq wait`,
    'interrupt: stw 8 13; eret',
  ),
};

/** Plays 8 million ticks in uneven slices, with some keys. */
function play(source, random = new Random(1)) {
  const { fast, each, run } = twins(source, 'adaptive');
  for (let slice = 1; slice <= 32; slice++) {
    run(slice * 250_000 - random.below(250_000));
    if (slice % 4 === 0) each((machine) => Object.assign(machine, { key: 65 }));
  }
  return fast;
}

describe('a loop that only waits is skipped, to the very same state', () => {
  test.each(Object.keys(WAITS))('%s', (name) => {
    const machine = play(WAITS[name]);
    expect(machine.faults).toBe(0);
    expect(machine.x[9]).toBeGreaterThan(5n);
    expect(machine.engine.effort.skipped / machine.ticks).toBeGreaterThan(0.8);
  });
});

test('a machine that waits for an event runs nothing until it comes', () => {
  const machine = new ToyMachine(game(`stw 8 14 - ${ALARM}; wfe`, 'interrupt: eret'));
  machine.run(150_000_000);
  expect(machine.x[9]).toBe(610n);
  expect(machine.engine.effort.interpreted).toBeLessThan(4000);
});

test('random loops of counters and readings end on the same instruction', {
  tags: ['slow'],
}, () => {
  const steps = [
    'addi',
    'addi',
    'addw',
    'subsi',
    'add',
    'sub',
    'lsr',
    'lsl',
    'andm',
    'xor',
    'csel',
    'mul',
  ];
  let skipped = 0;
  for (let seed = 1; seed <= Number(process.env.JIT_PROGRAMS ?? 40); seed++) {
    const random = new Random(seed);
    const any = () => 1 + random.below(6);
    const step = () => {
      const [d, kind] = [any(), random.below(8)];
      if (kind === 0) return random.below(2) ? `ldw ${d} 14 - ${MICROSECONDS}` : `count ${d}`;
      if (kind === 1) return `${['st', 'ld', 'stw', 'ldb'][random.below(4)]} ${d} 13`;
      const name = steps[random.below(steps.length)];
      return `${name} ${d} ${random.below(2) ? d : any()} ${random.below(6)} ${random.below(15) - 7}`;
    };
    const body = Array.from({ length: 1 + random.below(4) }, step).join(';');
    const source = game(
      `${body}; subs 0 ${any()} 8; bc - - ${random.below(6)} frame; xor 7 7 1; addi 8 8 - 999`,
    );
    const { fast, each, run } = twins(source, 'adaptive');
    for (let slice = 1; slice <= 4; slice++) run(slice * 60_000 - random.below(9000));
    skipped += fast.engine.effort.skipped;
    each(({ engine }) => engine.dispose());
  }
  expect(skipped).toBeGreaterThan(1_000_000);
});

test('an operator on intervals gives one that holds every result', () => {
  const random = new Random(1);
  const iteration = {};
  for (const [name, operator] of INTEGER_OPERATORS) {
    const bits = name.includes('wrap') ? 64 : name.includes('_i32') ? 32 : operator.bits;
    const operand = () => {
      const step = BigInt([0, 0, 1, -1, 3, 256][random.below(6)]);
      const edge = [0n, 1n << 8n, 1n << 31n, 1n << BigInt(bits - 1)][random.below(4)];
      const first = BigInt.asUintN(bits, edge + BigInt(random.below(24) - 12));
      const last = first + 8n * step;
      return last >> BigInt(bits) === 0n ? { first, last, unknown: iteration } : operand();
    };
    const at = ({ first, last }, k) => first + ((last - first) * k) / 8n;
    const unary = /eqz|clz|wrap|extend/.test(name);
    for (let trial = 0; trial < 150; trial++) {
      const [a, b] = [operand(), unary ? undefined : operand()];
      const result = onIntervals(operator)(a, b);
      for (let k = 0n; k <= 8n; k++) {
        const value = operator.evaluate(at(a, k), b && at(b, k));
        const inside =
          (value ?? result.first) >= result.first === (value ?? result.first) <= result.last;
        const holds =
          result.unknown === iteration
            ? value === at(result, k)
            : inside || value === result.first || value === result.last;
        if (value !== undefined && !holds)
          expect.fail(`${name} of ${a.first}..${a.last} and ${b?.first}..${b?.last}`);
      }
    }
  }
});
