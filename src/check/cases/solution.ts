import type { StorageType } from './values.ts';

/** Stands for an expected result: whatever the rubric's model solution gives. */
export class FromSolution {
  /** How to read a function's result, where its arguments do not show that. */
  readonly type: StorageType | undefined;
  readonly count: number | undefined;

  constructor(type?: StorageType, count?: number) {
    this.type = type;
    this.count = count;
  }
}

export function fromSolution(type?: StorageType, count?: number): FromSolution {
  return new FromSolution(type, count);
}
