/** Lets a debugger see the bytes that reach an LCD module. It changes nothing. */
export interface LcdTap {
  /** Before the module acts. `chips` has a bit for each controller that is selected, left first. */
  before(kind: 'command' | 'write' | 'read' | 'reset', byte: number, chips: number): void;
  after(): void;
}

/** Among the changes of an LCD, the dot after its last stands for any transfer on its bus. */
export const LCD_BUS = 128 * 64;
