/** The numbers of the system calls that code outside the table of calls has to know. */
export const PRINT_STRING = 4;
export const SBRK = 9;
export const READ_CHARACTER = 12;
export const READ_FROM_FILE = 14;
export const READ_TIME = 30;
export const SLEEP = 32;
