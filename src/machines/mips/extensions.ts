/** How the names of MIPS source files end. */
export const MIPS_EXTENSIONS: readonly string[] = ['.asm', '.s', '.mips'];
