import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importScript } from '../../../src/hosts/cli/bundle.ts';
import * as dotcade from '../../../src/hosts/library/index.ts';
import { scratch } from '../../support/cli.ts';

const load = (files) => importScript(join(scratch(files), 'main.ts'), { dotcade });

test("a module gets the running Dotcade, its own files and Node's", async () => {
  const { exports } = await load({
    'main.ts': `import { Driver, type Moment } from 'dotcade';
      import { sep } from 'node:path';
      import { Size } from './parts/size';
      export default [Driver, sep.length, Size.Large];`,
    'parts/size.ts': Buffer.from('\ufeffexport enum Size { Small, Large }\r\n', 'utf16le'),
  });
  expect(exports.default).toEqual([dotcade.Driver, 1, 1]);
});

test.each([
  ['\nlet x = ;', 'main.ts:2:9: error: Unexpected ";"'],
  ["import { Drver } from 'dotcade';\nnew Drver();", 'Did you mean to import "Driver"'],
  ["import 'dotcade/nothing';", 'main.ts:1:8: error: "dotcade/nothing" cannot be imported'],
  ['type A = 1;\n\nconst a: any = null;\na.b;', 'main.ts:4: error: TypeError: Cannot read'],
])('a mistake has its place: %j', async (code, message) => {
  await expect(load({ 'main.ts': code })).rejects.toThrow(message);
});

test('what a function throws later is traced too', async () => {
  const { exports, compiled } = await load({
    'main.ts': "export { fail } from './fail.js';",
    'fail.js': "export function fail() {\n  throw new Error('No.');\n}",
  });
  const error = await Promise.resolve()
    .then(exports.fail)
    .catch((thrown) => thrown);
  expect(compiled.explain(error)).toMatchObject({ file: 'fail.js', line: 2, message: 'No.' });
});
