import { msToTicks } from '../../../core/machine.ts';
import { memoryDisplay } from '../../../debug/memory-display.ts';
import type { TargetDisplay } from '../../../debug/target.ts';
import type { Video } from '../../../devices/pi/video.ts';
import { OFFSETS } from '../board/memory-map.ts';
import { SPACE } from '../edit.ts';
import type { PiMachine } from '../machine.ts';

/** Drawing is finished after this pause, which on a fast CPU is cut to a number of instructions. */
const QUIET = { ms: 2, ticks: 100_000 };
const MAILBOX_BYTES = 0x40;

/**
 * The part of the video's configuration that shows. A new `config` may show the same, as when a
 * program sets a size before it has a framebuffer.
 */
const lookOf = ({ layout, config }: Video): string =>
  JSON.stringify([layout, config.blanked, config.palette]);

export function displayOf(machine: PiMachine): TargetDisplay {
  const { board, cpu, wiring } = machine;
  const { video } = board;
  const mailbox = wiring.model.peripheralBase + OFFSETS.mailbox;
  const { width = 0, height = 0 } = wiring.monitor ?? {};
  // Until there is a framebuffer the picture is black, and its pitch of 0 takes in no memory.
  const unallocated = { start: 0, width, height, bitsPerDot: 0, pitch: 0 };
  return memoryDisplay(
    {
      space: SPACE,
      layout: () => video.layout ?? unallocated,
      mode: () => video.config,
      colourOf: (dot) => machine.colourOf(dot),
      view: (address, length) => cpu.engine.ram.view(address, length),
      versionOf: (view) => cpu.engine.ram.versionOf(view),
      watchStores: (start, length, onStore) =>
        machine.watch({
          ranges: length > 0 ? [{ start, end: start + length }] : [],
          store: (address, size) => onStore(address, size, machine.now),
        }),
      watchLayout(onChange) {
        let [config, look] = [video.config, lookOf(video)];
        return machine.watch({
          ranges: [{ start: mailbox, end: mailbox + MAILBOX_BYTES }],
          store() {
            if (video.config === config) return false;
            const before = look;
            [config, look] = [video.config, lookOf(video)];
            return look !== before && onChange(machine.now);
          },
        });
      },
    },
    Math.min(msToTicks(machine, QUIET.ms), QUIET.ticks),
  );
}
