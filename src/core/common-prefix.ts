/** How many characters, or parts of a path, two sequences share at their start. */
export function commonPrefixLength(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
