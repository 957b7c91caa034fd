/** Hashes that tie a grader's decision to the code that it was made on. */
import { createHash } from 'node:crypto';

type Files = readonly (readonly [path: string, bytes: Uint8Array])[];

/**
 * The first hash is of the contents alone, so names, folders and line ends may change. It is empty
 * where there is no code. The second has the paths too, and is what version 1 decisions hold.
 */
export function fingerprintsOf(files: Files): string[] {
  const contents = files.map(([, bytes]) =>
    hash([Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n')]),
  );
  return [
    files.length > 0 ? hash(contents.sort()) : '',
    hash(files.flatMap(([path, bytes]) => [`${path}\0${bytes.length}\0`, bytes])),
  ];
}

function hash(parts: readonly (string | Uint8Array)[]): string {
  const sha = createHash('sha256');
  for (const part of parts) sha.update(part);
  return sha.digest('hex').slice(0, 16);
}
