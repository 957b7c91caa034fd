import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { CompiledScript } from '../../src/load/script/script.ts';

const { code, map } = transformSync('type A = 1;\n\n\nconst a: any = null;\na.b;\n', {
  loader: 'ts',
  sourcefile: 'game.ts',
  sourcemap: true,
});
const script = new CompiledScript({ entry: 'game.ts', code, map, files: ['game.ts'] });

test("an error has its line in Safari, whose stacks have none for a script's code", () => {
  // As JavaScriptCore gives it, for the second line of the code.
  const error = { stack: '@\nanonymous@', line: 5, column: 2 };
  expect(script.locate(error)).toEqual({ file: 'game.ts', line: 5 });
  expect(script.locate({ ...error, sourceURL: 'worker.js' })).toEqual({ file: 'game.ts' });
});
