/** What to load, as plain data that can cross to a worker. Hosts gather it. */
export type Source =
  | { readonly builtIn: string }
  | {
      readonly files: ReadonlyMap<string, Uint8Array>;
      /** The file that the user named, if they named one and not a folder. */
      readonly entry?: string;
    };
