import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { editOfValue } from '../../src/core/input.ts';
import { valuesOf } from '../../src/core/settings.ts';
import { CallStack } from '../../src/debug/call-stack.ts';
import { bytesAt, locate } from '../../src/debug/expressions.ts';
import { Functions } from '../../src/debug/functions.ts';
import { debugTargets } from '../../src/debug/index.ts';
import { combineUnwatches } from '../../src/debug/run.ts';
import { unwind } from '../../src/debug/unwind.ts';
import { numberIn } from '../../src/debug/values.ts';

const PATTERN = 0x8877_6655_4433_2211n;

/**
 * The contract that every debug target must keep. The program must draw within `ticks`, and change
 * each of `dots`. It is checked after every `step` ticks. `opening` names a control to press first.
 *
 * A program with a CPU must also call a function and change the byte at `variable`, which has eight
 * bytes of RAM from it on. `register` names a register that holds any value.
 */
export function debugContract(name, program, options) {
  const { choices = {}, ticks, step = 1, dots, opening, variable, register } = options;
  const settings = valuesOf(program.settings(choices));
  const targetOf = debugTargets(program, settings, 1);
  const start = () => {
    const machine = program.start(settings, 1);
    if (opening) machine.input({ type: 'press', control: opening });
    return targetOf(machine);
  };
  const eachStep = (machine, check) => {
    while (machine.now < ticks && machine.status === 'running') {
      const from = machine.now;
      machine.run(from + step);
      check(from);
    }
  };
  const variableIn = ({ memory }, size) => {
    const { space, address } = locate(memory, variable);
    return { space, address, size };
  };

  describe(`${name} keeps the debug contract`, () => {
    test('watching changes nothing, and a watch that is removed reports nothing', () => {
      const [target, plain] = [start(), start().machine];
      const { machine, cpu, display } = target;
      let count = 0;
      const note = () => void count++;
      const unwatch = combineUnwatches(
        display.watch({ drew: note, wrote: note, refreshed: note, transferred: note }),
        display.watch({ only: { x: dots[0][0], y: dots[0][1] }, wrote: note }),
        cpu?.watchCode(note),
        cpu?.watchCalls(new CallStack(), note),
        cpu?.watchProblems?.(note),
        ...['read', 'write'].map((access) => cpu?.watchMemory(variableIn(cpu, 1), access, note)),
        ...['sleep', 'clock', 'keys'].map((kind) => target.watchWaits?.(kind, note)),
      );
      machine.run(ticks);
      unwatch();
      expect(count).toBeGreaterThan(0);
      count = 0;
      for (const each of [machine, plain]) each.run(2 * ticks);
      expect(count).toBe(0);
      expect(isDeepStrictEqual(machine.save(), plain.save()), 'same state').toBe(true);
    });

    test('no dot of the screen changes unreported', () => {
      const { machine, display } = start();
      let drewAt = -1;
      const onDrawing = (tick) => {
        drewAt = tick;
      };
      display.watch({ drew: onDrawing, refreshed: onDrawing });
      const watched = dots.map(([x, y]) => {
        const dot = { x, y, changes: 0, changedAt: -1, colour: display.colourAt(x, y) };
        const look = (tick) => {
          if (display.colourAt(x, y) === dot.colour) return;
          Object.assign(dot, { colour: display.colourAt(x, y), changedAt: tick });
          dot.changes++;
        };
        display.watch({ only: { x, y }, wrote: look, refreshed: look });
        return dot;
      });
      let changes = 0;
      eachStep(machine, (from) => {
        const screen = machine.screen();
        if (!screen) return;
        const { width, height, pixels, palette } = screen;
        const wrong = watched.filter(({ x, y, colour }) => {
          const shown = x < width && y < height ? pixels[y * width + x] : 0;
          return colour !== shown && colour !== palette?.[shown];
        });
        if (wrong.length > 0) expect({ from, wrong }).toEqual({ from, wrong: [] });
        const total = watched.reduce((sum, dot) => sum + dot.changes, 0);
        if (total === changes) return;
        changes = total;
        expect([display.width, display.height]).toEqual([width, height]);
        for (const tick of [drewAt, Math.max(...watched.map(({ changedAt }) => changedAt))]) {
          expect(tick).toBeGreaterThanOrEqual(from);
          expect(tick).toBeLessThan(from + step);
        }
      });
      expect(watched.filter((dot) => dot.changes === 0)).toEqual([]);
    });

    if (!variable) {
      test('without a CPU, its picture is never half drawn', () => {
        expect(start()).toMatchObject({ cpu: null, display: { quietTicks: 0 } });
      });
      return;
    }

    test('a write names the dots that it covers, and can pause the run', () => {
      const { machine, display } = start();
      const written = new Set();
      let drewAt = -1;
      display.watch({
        wrote: (_tick, x, y) => written.add(`${x},${y}`),
        drew(tick) {
          drewAt = tick;
          return true;
        },
      });
      for (machine.run(ticks); machine.now < ticks; machine.run(ticks)) {
        // The run has gone no further than the instruction that drew.
        expect(machine.now - drewAt).toBeLessThanOrEqual(4);
      }
      expect(drewAt).toBeGreaterThan(0);
      expect([...written]).toContain(`${dots[0]}`);
    });

    test('it reports each instruction as it starts, and knows where each may lead', () => {
      const { machine, cpu } = start();
      const reported = [];
      cpu.watchCode((address, tick) => void reported.push({ address, tick }));
      const stepped = [];
      let [address, count] = [cpu.pc, 0];
      eachStep(machine, (tick) => {
        if (machine.instructions > count) stepped.push({ address, tick });
        [address, count] = [cpu.pc, machine.instructions];
      });
      expect(reported).toEqual(stepped);
      const returnsTo = [];
      const unforeseen = stepped.slice(1).filter(({ address: to }, i) => {
        const flow = cpu.code.at(stepped[i].address);
        if (flow.calls === to) returnsTo.push(flow.returnsTo);
        // Whatever else it does must be a return, which may be conditional.
        return flow.calls !== to && !flow.next.includes(to) && returnsTo.pop() !== to;
      });
      expect(unforeseen).toEqual([]);
      for (const each of new Set(stepped.map((ran) => ran.address))) {
        expect(cpu.code.addresses).toContain(each);
        expect(cpu.code.disassemble(each).text).not.toBe('');
      }
    });

    test('it pauses before an instruction, and the calls that it unwinds are those that it saw', () => {
      const { machine, cpu } = start();
      const { code } = cpu;
      const callee = code.addresses.map((at) => code.at(at).calls).find(Number.isInteger);
      const stack = new CallStack();
      cpu.watchCalls(stack);
      cpu.watchCode(() => true, new Set([callee]));
      machine.run(ticks);
      expect([cpu.pc, stack.top.target]).toEqual([callee, callee]);
      expect(stack.top.made.instructions).toBe(machine.instructions - 1);
      const callsOf = (each) => each.list().map(({ site, returnsTo, sp }) => [site, returnsTo, sp]);
      expect(callsOf(unwind(cpu, new Functions(code)))).toEqual(callsOf(stack));
    });

    test('no byte of memory changes unreported', () => {
      const { machine, cpu } = start();
      const cell = variableIn(cpu, 1);
      const read = () => cpu.memory.read(cell.space, cell.address);
      let [seen, seenAt, changes] = [read(), -1, 0];
      cpu.watchMemory(cell, 'write', (address, size, tick) => {
        expect(address <= cell.address && cell.address < address + size).toBe(true);
        if (read() !== seen) [seen, seenAt] = [read(), tick];
      });
      let before = seen;
      eachStep(machine, (from) => {
        if (read() === before) return;
        expect([seen, seenAt]).toEqual([read(), from]);
        before = seen;
        changes++;
      });
      expect(changes).toBeGreaterThan(1);
    });

    test('an edit sets a register, or up to 64 bits of memory, and the place has a name', () => {
      const { machine, cpu } = start();
      const { memory } = cpu;
      for (const size of [1, 2, 4, 8]) {
        const cell = variableIn(cpu, size);
        expect(memory.isEditable(cell)).toBe(true);
        expect(locate(memory, memory.name(cell))).toMatchObject({ address: cell.address });
        machine.input(editOfValue(cell, PATTERN));
        expect(numberIn(bytesAt(memory, cell), 8)).toBe(BigInt.asUintN(8 * size, PATTERN));
      }
      const find = () => cpu.registers().find((each) => each.name === register);
      const { cell } = find();
      machine.input(editOfValue(cell, PATTERN));
      expect(BigInt(find().hex)).toBe(BigInt.asUintN(8 * cell.size, PATTERN));
    });
  });
}
