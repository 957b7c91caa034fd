import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';

/**
 * Every user of a shared computer can reach loopback. Linux lists who owns each socket, so there a
 * classmate's connection can be told from the user's own, or from one that root relays.
 */
export function isFromOtherUser({ remotePort, localPort }: Socket): boolean {
  const hex = (port = 0): string => port.toString(16).toUpperCase().padStart(4, '0');
  const caller = new RegExp(
    `0100007F:${hex(remotePort)} \\w*0100007F:${hex(localPort)}(?: +\\S+){4} +(\\d+)`,
  );
  for (const table of ['/proc/net/tcp', '/proc/net/tcp6']) {
    try {
      const owner = caller.exec(readFileSync(table, 'latin1'))?.[1];
      if (owner !== undefined) return ![0, process.getuid?.()].includes(Number(owner));
    } catch {
      // This is not Linux.
    }
  }
  return false;
}
