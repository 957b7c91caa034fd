declare module 'gifenc/dist/gifenc.esm.js' {
  type Rgb = readonly number[];

  interface FrameOptions {
    palette: readonly Rgb[];
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
  };
  export function quantize(rgba: Uint8Array, colours: number): Rgb[];
  export function applyPalette(rgba: Uint8Array, palette: readonly Rgb[]): Uint8Array;
}
