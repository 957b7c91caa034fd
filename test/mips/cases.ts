import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../../src/core/files.ts';
import { DIALECTS } from '../../src/machines/mips/dialect.ts';
import { LAYOUTS } from '../../src/machines/mips/layout.ts';

export const CASES = 'test/mips/cases/mars';

/** MARS refuses these only through defects of its own. Dotcade accepts them, with a warning. */
export const DEFECTS = [
  'eqv_character',
  'label_ending_in_e',
  'macro_reentered',
  'swr_unsigned_address',
];

const PATHS = readdirSync(CASES, { recursive: true }).map((path) => path.replaceAll('\\', '/'));

export const FOLDER = folderOf(
  new Map(
    PATHS.filter((path) => /\.(asm|inc)$/.test(path)).map((path) => [
      path,
      readFileSync(join(CASES, path)),
    ]),
  ),
);

/** Each program, with how MARS was run on it and what MARS did. */
export const RECORDED = PATHS.filter((path) => path.endsWith('.asm'))
  .sort()
  .map((path) => {
    const name = path.slice(0, -'.asm'.length);
    const read = (ending) => {
      const file = join(CASES, `${name}.${ending}`);
      return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
    };
    const words = (ending) => read(ending)?.split(/\s+/).filter(Boolean) ?? [];
    const pitt = name.startsWith('pitt/');
    const flags = [...words('flags'), ...(pitt ? ['sm'] : [])];
    return {
      name,
      path,
      flags,
      options: {
        dialect: pitt ? DIALECTS.pitt : DIALECTS.mars,
        layout: LAYOUTS[flags.includes('mc') ? flags[flags.indexOf('mc') + 1] : 'Default'],
        delayedBranching: flags.includes('db'),
        startAtMain: flags.includes('sm'),
      },
      args: words('args'),
      input: read('in') ?? '',
      output: read('out') ?? '',
      exit: Number(read('exit') ?? 0),
      text: words('text.hex'),
      data: words('data.hex'),
      failure: read('kind')?.trim(),
      line: Number(read('line')),
      message: read('msg'),
      defect: DEFECTS.includes(name.replace('errors/', '')),
    };
  });

export const hexWords = (words) => [...words].map((word) => word.toString(16).padStart(8, '0'));

/** From the base of the text segment to the first gap. */
export function textWords(image) {
  return hexWords(image.text.find((each) => each.address === image.layout.text.start)?.words ?? []);
}

/** From the base of `.data` to the first 4 KiB that was never written, without its last zeros. */
export function dataWords({ data, layout }) {
  const memory = new Uint8Array(layout.data.end + 1 - layout.staticBase);
  const written = new Set();
  for (const { address, bytes } of data) {
    bytes.forEach((byte, index) => {
      memory[address + index - layout.staticBase] = byte;
      written.add(Math.floor((address + index - layout.staticBase) / 4096));
    });
  }
  let blocks = 0;
  while (written.has(blocks)) blocks++;
  const words = new Uint32Array(memory.buffer, 0, blocks * 1024);
  return hexWords(words.subarray(0, words.findLastIndex((word) => word !== 0) + 1));
}
