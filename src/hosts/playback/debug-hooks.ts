/** How a session keeps an attached debugger informed. */
export interface DebugHooks {
  /** Whether the debugger has stopped the machine, which then stays still until `resume`. */
  isHalted(): boolean;
  resume(): void;
  /** Called before each stretch of play. False while the debugger is moving the machine. */
  mayPlay(): boolean;
  /** Called after each stretch of play. */
  played(): void;
  /** The machine is about to be taken to another moment. */
  leaving(): void;
}
