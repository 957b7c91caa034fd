import { expect, test } from 'vitest';
import { DiagnosticLog } from '../../src/core/diagnostic-log.ts';
import { BoundedOutput } from '../../src/core/output.ts';
import { restoreState, saveState } from '../../src/core/state.ts';
import { SerialTerminal } from '../../src/devices/parts/serial-terminal.ts';

test('output is cut at its total, with one note, and a restore gives the room back', () => {
  const output = new BoundedOutput({ total: 5, cutOffNote: '!' });
  expect(output.add('abc')).toBeNull();
  const snapshot = saveState(output);
  expect([output.add('defg'), output.add('h'), output.text]).toEqual([5, 5, 'abcde!']);
  restoreState(output, snapshot);
  expect([output.add('xy'), output.text]).toEqual([null, 'abcxy']);
});

test('with a rate, a program earns more room as time passes, up to its burst', () => {
  const output = new BoundedOutput({ total: 100, rate: { burst: 4, perSecond: 2 } });
  const limits = [output.add('aaaa', 0), output.add('bbb', 1), output.add('ccccc', 60)];
  expect([limits, output.text]).toEqual([[null, 4, 4], 'aaaabbcccc']);
});

test('a log keeps the first diagnostic of each key, for a limited number of keys', () => {
  const log = new DiagnosticLog([], 2);
  const warn = (message) => log.addOnce(message[0], () => ({ severity: 'warning', message }));
  for (const message of ['a1', 'a2', 'b1', 'c1']) warn(message);
  log.add({ severity: 'error', message: 'fault' });
  expect(log.diagnostics.map(({ message }) => message)).toEqual(['a1', 'b1', 'fault']);
});

test('a serial terminal warns once, when it first has to drop a character', () => {
  const log = new DiagnosticLog();
  const terminal = new SerialTerminal(log);
  for (let i = 0; i < 1_000_000; i++) terminal.receive(65);
  expect(log.diagnostics).toEqual([]);
  terminal.receive(66);
  terminal.receive(66);
  expect([terminal.text.length, log.diagnostics.length]).toEqual([1_000_000, 1]);
});
