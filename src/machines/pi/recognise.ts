/** Tests of a file's name and content that the image loaders share. */

export const IMAGE_NAME = /\.(img(\.gz)?|elf)$/i;

export function isLfsPointer(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 23)) === 'version https://git-lfs';
}
