import type { GraphicsMemory, LcdDevice } from './type.ts';

interface PagedDevice extends LcdDevice {
  readonly address: number;
  switches(command: number): boolean;
  addressAt(x: number, y: number): number;
}

/** The memory of a controller whose bytes are columns of eight dots. `on` are the commands that show it. */
export function pagedMemory(size: number, on: readonly number[]): GraphicsMemory<PagedDevice> {
  return {
    size,
    isShownBy: (command, device) => on.includes(command) && device.switches(command),
    next: (device) => device.address,
    shown(device) {
      const { width, height } = device.screen();
      return Array.from({ length: width * (height >> 3) }, (_, i) =>
        device.addressAt(i % width, 8 * Math.floor(i / width)),
      );
    },
  };
}
