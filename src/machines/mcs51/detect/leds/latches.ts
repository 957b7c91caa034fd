/** Finds 74HC573 latches that share a port, each loaded by a pulse on a pin of its own. */

import { pinsOf, portMask } from '../../board/pins.ts';
import type { LogicChip } from '../../parts/leds/logic-chips.ts';
import { share } from '../lcd/candidate.ts';
import type { Trace } from '../pin-recorder.ts';

import { bitCount } from './tally.ts';

const MIN_PULSES = 8;

export function findLatches({ levels, times, cycles }: Trace, free: number): LogicChip[] {
  const pulses = new Int32Array(32);
  const highFor = new Float64Array(32);
  const roseAt = new Float64Array(32);
  /** For each pin and port, the pulses that found a new byte there since the last pulse of any pin. */
  const fresh = new Int32Array(32 * 4);
  let latest = -1;
  for (let i = 1; i < levels.length; i++) {
    const changed = levels[i] ^ levels[i - 1];
    if (changed & (changed - 1) || !(changed & free)) continue;
    const pin = 31 - Math.clz32(changed);
    if (changed & levels[i]) roseAt[pin] = times[i];
    if (changed & levels[i] || roseAt[pin] === 0) continue;
    pulses[pin]++;
    highFor[pin] += times[i] - roseAt[pin];
    for (let port = 0; port < 4; port++)
      if (bitCount((levels[i] ^ latest) & portMask(port)) > 1) fresh[4 * pin + port]++;
    latest = levels[i];
  }
  for (const port of [0, 1, 2, 3].filter((each) => !(portMask(each) & ~free))) {
    // A port that changes a pin at a time carries clocks, not bytes.
    const changes = levels.map((each, i) =>
      bitCount((each ^ (levels[i - 1] ?? each)) & portMask(port)),
    );
    if (share(changes.filter(Boolean), (pins) => pins === 1) > 0.8) continue;
    const pins = pinsOf(~portMask(port)).filter(
      (pin) =>
        pulses[pin] >= MIN_PULSES &&
        highFor[pin] < Math.min(cycles / 8, 100 * pulses[pin]) &&
        fresh[4 * pin + port] > pulses[pin] / 8,
    );
    // One latch alone changes nothing that the port does not show, and many are a scan.
    if (pins.length < 2 || pins.length > 4) continue;
    const data = pinsOf(portMask(port));
    return pins.map((pin) => ({ kind: '74HC573', pins: { data, latch: [pin] }, chips: 1 }));
  }
  return [];
}
