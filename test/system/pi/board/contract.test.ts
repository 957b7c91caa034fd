import { test } from 'vitest';
import { machineContract } from '../../../support/contract.ts';
import { noClang } from '../a32/tools.ts';
import { noCompiler, programOf } from './support.ts';

/** It draws, flips pages, takes timer interrupts, echoes its UART and makes an unaligned store. */
const game = (input) => `u32 ticks;
  void on_irq() { REG(0x3010) = CLO + 7000; REG(0x3000) = 2; ticks++; }
  void main() {
    u32 *fb = screen(32);
    MESSAGE(flip, 0x48009, 8, 0, 0, 0, 0x4800e, 4, 0, 0);
    REG(0x3010) = CLO + 7000; REG(0xb210) = 2; enable_interrupts();
    for (u32 frame = 0;; frame++) {
      u32 held = ${input};
      if (!(REG(0x201018) & 0x10)) put(REG(0x201000));
      fb[(frame + held) % 64] += ticks + held + REG(0x104008);
      if (frame == 30) AT(0x100001) = 1;
      flip[6] = frame % 2 * 4; send(flip, 8);
      wait(3000);
    }
  }`;

if (noCompiler || noClang) test.skip('the Pi keeps the machine contract');
else {
  const options = { ms: 1500, runs: 3, dispose: ({ cpu }) => cpu.engine.dispose() };
  const pad = '(make_output(9), make_output(11), read_pad(9, 10, 11))';
  machineContract('a Pi 4 with a pad', programOf(game(pad)), options);
  machineContract('a Pi 1 with a pad', programOf(game(pad), { board: 'pi1' }), options);
  const buttons = { ...options, choices: { buttons: '5,6', speed: 100 } };
  machineContract('a Pi 3 with buttons', programOf(game('GPIO(0x34)'), { board: 'pi3' }), buttons);
  machineContract('a Pi 3 with a keyboard', programOf(game('0'), { board: 'pi3' }), options);
}
