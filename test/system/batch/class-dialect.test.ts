import { expect, test } from 'vitest';
import { BAD, course, GOOD } from './support.ts';

test('a class is graded in the dialect that most of it uses', () => {
  const mipsy = `PRINT = 4\n${GOOD.replace('$v0, 4', '$v0, PRINT').replace(/li \$v0, 10\s+syscall/, 'jr $ra')}`;
  const { verdicts } = course({ 'class/ann.s': GOOD, 'class/bob.s': BAD, 'class/cy.s': mipsy });
  expect(verdicts('class', '--class', '--jobs', '1')).toMatchObject({
    'ann.s': { status: 'passed' },
    'bob.s': { status: 'failed' },
    'cy.s': { status: 'review', message: expect.stringMatching(/dialect=mars.*mipsy/) },
  });
});
