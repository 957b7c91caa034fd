import { describe, expect, test } from 'vitest';
import { hexOf, load, wiring } from './firmware.ts';

describe('keys that are named by one letter', { tags: ['slow'] }, () => {
  const HEX = hexOf('NOP', '', 'MOV C,P1.1; MOV C,P1.3; MOV C,P1.5; MOV C,P1.7');
  async function arrows(...names) {
    const source = names.map((name, i) => `sbit ${name} = P1^${7 - 2 * i};`).join('\n');
    const { up, down, left, right } = wiring(await load(HEX, { 'test.c': source }));
    return [up, down, left, right].join();
  }

  test.each([
    'KU KD KL KR',
    'KEY_W KEY_S KEY_A KEY_D',
    'btnN btnS btnW btnE',
    'S_key X_key Z_key Y_key',
    'UP DN LT RT',
  ])('%s', async (names) => {
    expect(await arrows(...names.split(' '))).toBe('P1.7,P1.5,P1.3,P1.1');
  });

  test('letters that only count say nothing', async () => {
    expect(await arrows('KD', 'KC', 'KB', 'KA')).toBe('P1.1,P1.3,P1.5,P1.7');
  });
});

describe('a key that is read in a callback', () => {
  /** The pointer is at 0x30, and is not called until a key on P1.0 has been pressed. */
  const keys = async (main, data = '') => {
    const code = `
      call: MOV DPL,0x30; MOV DPH,0x31; CLR A; JMP @A+DPTR
      0x321: RET; MOV C,P3.2; RET; MOV C,P3.3; RET
      ${data}`;
    return wiring(await load(hexOf(main, code, 'JB P1.0,$; LCALL call'))).keys;
  };

  test('is found where its address is taken, and unused code is left out', async () => {
    expect(await keys('MOV 0x30,#0x22; MOV 0x31,#3')).toBe('P1.0,P3.2');
    expect(await keys('NOP')).toBe('P1.0');
  });

  test('is found from a table', async () => {
    // These two instructions are the bytes 03 22.
    expect(await keys('NOP', '0x400: RR A; RET')).toBe('P1.0,P3.2');
  });
});
