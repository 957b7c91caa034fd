/**
 * The key that the local server asks for. It comes in the address that the command prints, and is
 * kept in local storage for reloads and other tabs. A cookie would go to every other port too.
 */
import { signal } from '@preact/signals';

const STORED = 'dotcade.key';

/** The server is running, but this page lacks its key. */
export const keyRefused = signal(false);

let key = takeKey();

function takeKey(): string {
  const given = new URLSearchParams(location.search).get('key');
  try {
    if (given === null) return localStorage.getItem(STORED) ?? '';
    localStorage.setItem(STORED, given);
    history.replaceState(null, '', location.pathname + location.hash);
  } catch {
    // With no storage, the key stays in the address.
  }
  return given ?? '';
}

/** Calls back when another tab brings the key of a server that has been started anew. */
export function onNewKey(listener: () => void): void {
  addEventListener('storage', (event) => {
    if (event.key !== STORED || !event.newValue) return;
    key = event.newValue;
    listener();
  });
}

/** `fetch`, for a route of the local server. */
export async function fetchFromServer(path: string, options?: RequestInit): Promise<Response> {
  const sent = key;
  const headers = new Headers(options?.headers);
  if (sent) headers.set('Dotcade-Key', encodeURIComponent(sent));
  const response = await fetch(path, { ...options, headers });
  if (sent === key) keyRefused.value = response.headers.has('Dotcade-Key-Refused');
  return response;
}

/** A route's address for an EventSource or a link, which cannot send headers. */
export function withKey(path: string): string {
  return `${path}?${new URLSearchParams({ key })}`;
}
