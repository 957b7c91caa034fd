import { hasStopped, msToTicks } from '../../src/core/machine.ts';
import { UartFeeder } from '../../src/core/uart-feeder.ts';

/** Pipes text in as `dotcade run` does. Gives what the program printed, or null if it never listened. */
export function outputWithPiped(machine, text, ms) {
  const listens = machine.detectListening();
  const [slice, end] = [10, ms].map((each) => msToTicks(machine, each));
  let feeder = null;
  while (machine.now < end && !hasStopped(machine)) {
    machine.run(machine.now + slice);
    if (!feeder && listens()) feeder = new UartFeeder(machine, text, end);
    const due = feeder?.takeDue();
    if (due) machine.input({ type: 'text', text: due });
  }
  return feeder ? machine.output : null;
}
