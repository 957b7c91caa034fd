/** The assembler's limits. Each is far above what a real program needs. */
export const LIMITS = {
  /** Bytes of source, counting a file each time that it is read. */
  sourceBytes: 16 * 2 ** 20,
  includes: 1000,
  /** Macros within macros, and constants within constants. */
  nesting: 64,
  /** Tokens in the source, and again those that macros and constants produce. */
  tokens: 2_000_000,
  /** Bytes in one `.space`, and bytes that all data directives write. */
  dataBytes: 64 * 2 ** 20,
  /** Both text segments when full. Only code that overwrites other code could pass it. */
  instructions: 2 ** 21,
  errors: 200,
  warnings: 200,
};
