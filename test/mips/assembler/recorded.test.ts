import { describe, expect, test } from 'vitest';
import { analyse, assemble } from '../../../src/machines/mips/assembler/index.ts';
import { callChain } from '../../../src/machines/mips/image.ts';
import { DEFECTS, dataWords, FOLDER, RECORDED, textWords } from '../cases.ts';

test('every recorded case is found', () => {
  expect(RECORDED).toHaveLength(118);
  expect(RECORDED.filter((each) => each.defect)).toHaveLength(DEFECTS.length);
});

describe("gives MARS's words and data", () => {
  test.each(RECORDED.filter((each) => !each.failure))('$name', ({ path, options, text, data }) => {
    const image = assemble(FOLDER, [path], options);
    expect(textWords(image)).toEqual(text);
    expect(dataWords(image)).toEqual(data);
  });
});

describe("stops at MARS's line, through the same macro calls", () => {
  const refused = RECORDED.filter((each) => each.failure === 'assemble' && !each.defect);
  test.each(refused)('$name', ({ path, options, line, message }) => {
    const { errors } = analyse(FOLDER, [path], options);
    expect(errors).toHaveLength(1);
    expect(errors[0]).toMatchObject({ file: path, line, remedy: expect.any(String) });
    const calls = /line ([\d>-]+)/.exec(message)[1].split('->').map(Number);
    expect(new Set(callChain(errors[0]).map((place) => place.line))).toEqual(new Set(calls));
  });
});

describe('accepts what MARS refuses through a defect, and says so', () => {
  test.each(RECORDED.filter((each) => each.defect))('$name', ({ path, options, line }) => {
    expect(assemble(FOLDER, [path], options).warnings).toMatchObject([
      { line, message: expect.stringContaining('MARS will not'), remedy: expect.any(String) },
    ]);
  });
});
