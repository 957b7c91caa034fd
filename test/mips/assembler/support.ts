import { formatDiagnostic } from '../../../src/core/diagnostic.ts';
import { folderOf } from '../../../src/core/files.ts';
import { analyse } from '../../../src/machines/mips/assembler/index.ts';

export function folder(files) {
  return folderOf(new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
}

/** Takes the text of main.asm, or several files of which the first is assembled. */
export function examine(source, { paths, ...options } = {}) {
  const files = typeof source === 'string' || source.buffer ? { 'main.asm': source } : source;
  const analysis = analyse(folder(files), paths ?? Object.keys(files).slice(0, 1), options);
  const { image, errors } = analysis;
  return {
    ...analysis,
    words: image.text.flatMap((segment) => [...segment.words]),
    bytes: image.data.flatMap((segment) => [...segment.bytes]),
    said: [...errors, ...image.warnings].map(formatDiagnostic),
  };
}
