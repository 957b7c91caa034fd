/** Tells the Pi's files from others. Every host loads this, so it stays small. */

export const IMAGE_NAME = /\.(img(\.gz)?|elf)$/i;

export function isLfsPointer(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 23)) === 'version https://git-lfs';
}
