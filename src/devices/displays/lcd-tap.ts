/** Lets a debugger see the bytes that reach an LCD module. It changes nothing. */
export interface LcdTap {
  /** Before the module acts. `chips` has a bit for each controller that is selected, left first. */
  before(kind: 'command' | 'write' | 'read' | 'reset', byte: number, chips: number): void;
  after(): void;
}
