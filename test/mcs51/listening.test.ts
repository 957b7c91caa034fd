import { expect, test } from 'vitest';
import { startProgram } from '../../src/core/program.ts';
import { detectListening } from '../../src/machines/mcs51/detect/listening.ts';
import { outputWithPiped } from '../support/uart.ts';
import { bareChip } from './bare-chip.ts';
import { hexOf, load } from './firmware.ts';

const SEND = 'MOV SBUF,A; JNB TI,$; CLR TI';
const SET_UP = 'MOV TMOD,#0x20; MOV TH1,#0xfd; SETB TR1; MOV SCON,#0x50';

test.each([
  ['JNB RI,$', true],
  ['again: JBC RI,loop; SJMP again', true],
  ['MOV A,SCON', true],
  ['MOV 0x30,SBUF', true],
  ['MOV IE,#0x90', true],
  [`CLR RI; ORL SCON,#0x50; ${SEND}`, false],
  ['CLR REN; JNB RI,$', false],
  ['MOV SCON,#0x10; JNB RI,$', false],
])('whether "%s" listens to the UART: %s', (main, listens) => {
  const { chip } = bareChip(`${SET_UP}; ${main}; loop: SJMP loop`);
  const isListening = detectListening(chip);
  chip.run(5000);
  expect(isListening()).toBe(listens);
});

test.each([
  ['as it starts', 'MOV A,SBUF; LCALL delay; CLR RI', 'LCALL line'],
  ['before each line', 'NOP', 'LCALL delay; CLR RI; LCALL line'],
  ['before each byte', 'NOP', `CLR RI; JNB RI,$; MOV A,SBUF; CLR RI; ${SEND}; LCALL delay`],
])('firmware that clears RI %s loses no piped text', async (_, start, loop) => {
  const driver = `
    line: JNB RI,$; CLR RI; MOV A,SBUF; ${SEND}; CJNE A,#10,line; RET
    delay: MOV R6,#50; again: DJNZ R7,$; DJNZ R6,again; RET`;
  const machine = startProgram(await load(hexOf(`${SET_UP}; ${start}`, driver, loop)), {}, 1);
  expect(outputWithPiped(machine, 'one\ntwo\nsix\n', 1200)).toBe('one\ntwo\nsix\n');
});

test('text that does not fit in the queue gets a warning', async () => {
  const machine = startProgram(await load(hexOf('NOP')), {}, 1);
  machine.input({ type: 'text', text: 'a'.repeat(70_000) });
  expect(machine.diagnostics.at(-1).message).toContain('rest is dropped');
});
