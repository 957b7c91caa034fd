/** What tells 8051 assembly from any other. Every page load includes this. */
export const ASSEMBLY_EXTENSIONS: readonly string[] = ['.asm', '.a51', '.s'];

/** Statements that MIPS, ARM, x86, AVR, the 8085 and the Z80 do not have. */
const STATEMENT =
  /^[ \t]*(?:[\w?]+[ \t]*:[ \t]*)?(?:(?:[sal]jmp|[al]call|cjne)[ \t]+(?!\$\w)[\w$@?]|(?:djnz|jn?b)[ \t]+[\w.]+[ \t]*,|mov[xc][ \t]+(?:@|a[ \t]*,)|(?:mov|add|subb)[ \t]+a[ \t]*,[ \t]*@?r[0-7]\b|mov[ \t]+(?:(?:a|dptr|tmod)[ \t]*,[ \t]*#|p[0-3][ \t]*,)|(?:setb|clr|cpl)[ \t]+p[0-3]\.)/im;
/** Keil's start-up code and SDCC's output belong to a program in C. ARM's `.req` can name a register `a`. */
const OTHER = /\?C_START|File Created by SDCC|\s\.req\s/;

export function isAssembly(text: string): boolean {
  return STATEMENT.test(text) && !OTHER.test(text);
}
