import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { includesFromOutside } from '../../../src/hosts/cli/sdcc/outside-includes.ts';
import { scratch } from '../../support/cli.ts';

test.each([
  ['4.2', (file) => `# 1 "main.c"\n# 1 ${JSON.stringify(file)} 1 3 4\n# 7 "../made.y"\n`],
  ['4.5', (file) => `#line 1 "main.c"\n#line 1 ${JSON.stringify(file)} 3 4\n#line 7 "../made.y"\n`],
])("SDCC %s's marks show a header from outside", (_, marks) => {
  const root = realpathSync.native(scratch({ 'cellar/8051.h': '' }));
  symlinkSync(join(root, 'cellar'), join(root, 'include'), 'junction');
  const isOutside = (file) =>
    includesFromOutside(marks(file), join(root, 'work'), [join(root, 'include')]);
  const inside = ['lcd.h', join(root, 'include/8051.h'), join(root, 'cellar/8051.h')];
  expect(inside.filter(isOutside)).toEqual([]);
  const outside = ['../secret.h', join(root, 'work2/a.h'), `${root}/include/../secret.h`];
  expect(outside.filter(isOutside)).toEqual(outside);
});
