/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { faultMessage } from '../../src/hosts/cli/mars/messages.ts';
import { assemble } from '../../src/machines/mips/assembler/index.ts';
import { MipsMachine } from '../../src/machines/mips/machine.ts';
import { FLAT_OUT_HZ } from '../../src/machines/mips/options.ts';
import { FOLDER, RECORDED } from './cases.ts';

/** Each way of running instructions, by the machine options that force it. */
const ENGINES = { interpreter: { engine: 'interpreter' }, JIT: { engine: 'eager' } };

describe.each(Object.keys(ENGINES))('the %s does what MARS did', (engine) => {
  test.each(RECORDED.filter((each) => each.failure !== 'assemble'))('$name', (recorded) => {
    const image = assemble(FOLDER, [recorded.path], recorded.options);
    let output = '';
    const machine = new MipsMachine(image, {
      seed: 1,
      clock: FLAT_OUT_HZ,
      arguments: recorded.args,
      selfModifying: recorded.flags.includes('smc'),
      outside: {
        write(stream, data) {
          if (stream === 1) output += Buffer.from(data).toString();
        },
        time: () => 0,
        sleep() {},
      },
      ...ENGINES[engine],
    });
    machine.input({ type: 'text', text: recorded.input });
    machine.input({ type: 'eof' });
    machine.run(FLAT_OUT_HZ);

    const { compiled } = machine.effort;
    if (engine === 'interpreter') expect(compiled).toBe(0);
    else if (machine.instructions > 10) expect(compiled).toBeGreaterThan(0);
    expect(output).toBe(recorded.output);
    expect(machine.status).toBe(recorded.failure ? 'fault' : 'ended');
    expect(machine.exitStatus).toBe(recorded.exit);
    if (recorded.failure) {
      const message = faultMessage(machine.failure, image).replace(/ in [^:]*errors./, ' in ');
      expect(`${message}\n`).toBe(recorded.message);
    }
    machine.dispose();
  });
});
