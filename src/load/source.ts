/** A program's files by path, with `/` between folders. Hidden files are never among them. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** What to load, as plain data that can cross to a worker. Hosts gather it. */
export type Source = { readonly builtIn: string };
