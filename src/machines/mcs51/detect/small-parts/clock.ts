import type { Detections } from '../../../../core/settings.ts';
import { bitOf, lineName } from '../../board/pins.ts';
import type { DetectorInput } from '../parts.ts';
import type { Trace } from '../pin-recorder.ts';

/** Reads of the seven registers of the time, of their burst, and of RAM. */
const isReadCommand = (byte: number): boolean =>
  (byte & 0x81) === 0x81 && (byte <= 0x8d || byte >= 0xbf);

/** Finds a DS1302 by its reads. Writes are no evidence, since a shift register's bytes look alike. */
export function findClock({ activity }: DetectorInput): Detections {
  const { trace, dataPins, controlPins } = activity.traffic;
  const wirings = dataPins.flatMap((io) =>
    controlPins.flatMap((sclk) => controlPins.map((ce) => [ce, sclk, io])),
  );
  const pins = wirings.find((each) => new Set(each).size === 3 && isClock(trace, each));
  if (!pins) return {};
  const evidence = 'the firmware reads the time there';
  const [rtc_ce, rtc_sclk, rtc_io] = pins.map((pin) => ({ value: lineName(pin), evidence }));
  return { rtc: { value: 'ds1302', evidence: 'from its commands' }, rtc_ce, rtc_sclk, rtc_io };
}

/** Whether nearly every read of the data pin comes after a read command, in the same transfer. */
function isClock({ levels, reads }: Trace, pins: readonly number[]): boolean {
  const [ce, sclk, io] = pins.map(bitOf);
  // There is no count of clocks until CE first moves.
  let [command, clocks, right, wrong] = [0, Number.NaN, 0, 0];
  for (let i = 1; i < levels.length && wrong < 20 + right; i++) {
    const changed = levels[i] ^ levels[i - 1];
    if (changed & ce) [command, clocks] = [0, 0];
    else if (levels[i] & ce && changed & levels[i] & sclk && clocks++ < 8) {
      command = (command >> 1) | (levels[i] & io ? 0x80 : 0);
    }
    if (!(reads[i] & io)) continue;
    const isClocked = (changed | (levels[i - 1] ^ levels[i - 2])) & sclk;
    const isBurst = (command & 0x3f) === 0x3f;
    const isDue = clocks >= 8 && (clocks <= 16 || isBurst);
    if (isClocked && isDue && isReadCommand(command)) right++;
    else wrong++;
  }
  return right >= 8 && right > 10 * wrong;
}
