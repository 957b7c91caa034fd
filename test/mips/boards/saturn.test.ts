import { expect, test } from 'vitest';
import { machineContract } from '../../support/contract.ts';
import { AWAIT_KEY, detected, mips, print, sleep } from '../../support/mips.ts';
import { play } from '../../support/play.ts';

const SATURN = { dialect: 'saturn', display: 'bitmap', bitmap: '2x1', base: 'static' };
const HOLDING = `# For Saturn
  loop: lbu $t1, ${0xffff0080 + 97}; sw $t1, 0x10010000; ${sleep(10)}; j loop`;

test('the display shows memory, however it was written', () => {
  const source = '.data; p: .word 0x123456, 0x123456; .text; sb $0, p+4';
  expect([...play(mips(source), { set: SATURN }).wait(1).pixels()]).toEqual([0x123456, 0x123400]);
});

test('letters arrive in lower case', () => {
  const game = play(mips(`${AWAIT_KEY}; ${print('$t1')}`), { set: SATURN, keys: '1ms:A' });
  expect(game.wait(50).machine.output).toBe('97 ');
});

test('a byte is 1 while its key is held, and a tap is not missed', () => {
  const { machine } = play(mips(HOLDING), { set: SATURN });
  const after = (ms, ...types) => {
    for (const type of types) machine.input({ type, control: 'a' });
    machine.run(machine.now + (ms * machine.ticksPerSecond) / 1000);
    return machine.screen().pixels[0];
  };
  expect([after(25), after(500, 'press'), after(25, 'release')]).toEqual([0, 1, 0]);
  expect([after(100), after(40, 'press', 'release'), after(100)]).toEqual([0, 1, 0]);
  expect(detected(mips(HOLDING)).dialect).toBe('saturn');
});

machineContract('a game on held keys', mips(HOLDING), { choices: SATURN, ms: 200, runs: 1 });
