import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { UsageError } from '../../core/diagnostic.ts';

export type Route = (request: IncomingMessage, response: ServerResponse) => Promise<void> | void;

/** The build puts every part of the command beside the app's folder. */
export const APP_FOLDER = fileURLToPath(new URL('web', import.meta.url));

const HEADERS = {
  'Cache-Control': 'no-cache',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};
const PORTS_TO_TRY = 20;

/**
 * Every user of a shared computer, and every site in a browser, can call loopback, so each route
 * asks for this key. It is new at each start, since an old tab gives it to whoever has the port next.
 */
export const KEY = process.env.DOTCADE_KEY || randomBytes(16).toString('base64url');

/** A refusal, with its HTTP status. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/**
 * Serves the app, which is public, and these routes ("GET /path"), which need the key. Returns the
 * port, which is a later one if the one wanted is taken.
 */
export async function startServer(
  wanted: number,
  routes: ReadonlyMap<string, Route>,
): Promise<number> {
  if (!/^[\w-]{16,}$/.test(KEY)) {
    throw new UsageError(
      'DOTCADE_KEY must be at least 16 letters, digits, hyphens or underscores.',
    );
  }
  const app = sirv(APP_FOLDER, { etag: true });
  const server = createServer(async (request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    try {
      if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? '')) {
        throw new HttpError(403, 'Dotcade answers only at 127.0.0.1.');
      }
      const route = routes.get(`${request.method} ${request.url?.split('?')[0]}`);
      if (route && !hasKey(request)) {
        response.setHeader('Dotcade-Key-Refused', '1');
        throw new HttpError(403, 'this page lacks the key in the address that dotcade printed');
      }
      if (route) await route(request, response);
      else if (request.method === 'GET' || request.method === 'HEAD') app(request, response);
      else throw new HttpError(405, 'That method is not allowed.');
    } catch (error) {
      const status = error instanceof HttpError ? error.status : 500;
      response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' });
      response.end((error as Error).message);
    }
  });

  for (let tried = 0; ; tried++) {
    // Port 0 asks the system for any free one.
    const port = tried < PORTS_TO_TRY && wanted + tried <= 65535 ? wanted + tried : 0;
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (port === 0) throw error;
    }
  }
}

function hasKey({ headers, url = '' }: IncomingMessage): boolean {
  const given = headers['dotcade-key'] ?? new URLSearchParams(url.split('?')[1]).get('key');
  const digest = (key: unknown): Buffer => createHash('sha256').update(String(key)).digest();
  return timingSafeEqual(digest(given), digest(KEY));
}

export function readBody(request: IncomingMessage, maxBytes: number): Promise<string> {
  if (!(Number(request.headers['content-length']) <= maxBytes)) {
    throw new HttpError(413, `Send a length, of at most ${maxBytes} bytes.`);
  }
  return text(request);
}

export function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(value));
}
