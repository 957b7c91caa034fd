/** The files of an `import.meta.glob`, by their paths from its base. */
export function textFiles(texts: Record<string, string>): Map<string, Uint8Array> {
  return new Map(
    Object.entries(texts).map(([path, text]) => [
      path.slice('./'.length),
      new TextEncoder().encode(text),
    ]),
  );
}
