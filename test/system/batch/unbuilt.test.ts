import { expect, test } from 'vitest';
import { course } from './support.ts';

test('source that needs a compiler is pending, and is told what its own machine runs', () => {
  const { verdicts } = course({
    'in/ann/main.c': '#include <8052.h>\nvoid main(void) {}',
    'in/bob/main.c': '#define GPIO 0x3F200000\nvoid main(void) {}',
  });
  expect(Object.values(verdicts('in', '--class'))).toMatchObject(
    ['.hex', '.img'].map((ending) => ({
      status: 'review',
      message: `main.c is not compiled for grading. Build it, and grade the ${ending} file.`,
    })),
  );
});
