import { refuse } from '../core/diagnostic.ts';
import { kindsNamed } from './kinds.ts';
import { checkSize, isOutOfReach, LIMITS, MB } from './limits.ts';

/** Reads each file once, and no more than the limits allow. `find` gives nothing for no file. */
export function limitedReader(
  find: (path: string) => { size: number; read(): Uint8Array } | undefined,
): (path: string) => Uint8Array | undefined {
  const files = new Map<string, Uint8Array>();
  let total = 0;
  return (path) => {
    const file = files.has(path) || isOutOfReach(path) ? undefined : find(path);
    if (file) {
      const allowed = kindsNamed(path).map(({ maxBytes = 0 }) => maxBytes);
      checkSize(path, file.size, Math.max(LIMITS.fileBytes, ...allowed));
      if (total + file.size > LIMITS.totalBytes) {
        refuse(path, `The program's files pass the limit of ${LIMITS.totalBytes / MB} MB in all.`);
      }
      files.set(path, file.read());
      total += file.size;
    }
    return files.get(path);
  };
}
