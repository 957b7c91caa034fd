/** Reads what a user typed as the address of a copy of the app. */
export function parseAddress(text: string): string | null {
  const hasScheme = /^\w+:\/\//.test(text.trim());
  const whole = hasScheme ? text.trim() : `https://${text.trim()}`;
  if (!/^https?:/i.test(whole) || !URL.canParse(whole)) return null;
  const { origin, pathname, hostname, username } = new URL(whole);
  // Browsers also parse words with spaces, and an e-mail address, as a host.
  const isHost = /^([\w-]+(\.[\w-]+)*|\[.*\])$/.test(hostname) && username === '';
  return isHost && (hasScheme || /\.[a-z]/.test(hostname)) ? origin + pathname : null;
}
