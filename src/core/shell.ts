/** A path as one argument of a command that a user may paste into bash, zsh, cmd or PowerShell. */
export function forShell(path: string): string {
  // PowerShell ends an argument at its closing quote, so the quotes go round the whole path.
  return /^[\w./:-]+$/.test(path) ? path : `"${path}"`;
}
