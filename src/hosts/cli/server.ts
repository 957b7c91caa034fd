import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { isFromOtherUser } from './same-user.ts';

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

/** A refusal, with its HTTP status. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/**
 * Serves the app and these routes ("GET /path") on loopback. Returns the port, which is a later
 * one if the one wanted is taken.
 */
export async function startServer(
  wanted: number,
  routes: ReadonlyMap<string, Route>,
): Promise<number> {
  const app = sirv(APP_FOLDER, { etag: true });
  const server = createServer(async (request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    try {
      if (!fromOwnPage(request)) throw new HttpError(403, 'Dotcade answers only its own page.');
      const route = routes.get(`${request.method} ${request.url?.split('?')[0]}`);
      if (route) await route(request, response);
      else if (request.method === 'GET' || request.method === 'HEAD') app(request, response);
      else throw new HttpError(405, 'That method is not allowed.');
    } catch (error) {
      const status = error instanceof HttpError ? error.status : 500;
      response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' });
      response.end((error as Error).message);
    }
  });
  server.on('connection', (socket) => isFromOtherUser(socket) && socket.destroy());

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

/** Other sites can make a browser call loopback, directly or by a name that resolves there. */
function fromOwnPage({ headers, method }: IncomingMessage): boolean {
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? '')) return false;
  if (headers.origin !== undefined || (method !== 'GET' && method !== 'HEAD')) {
    return headers.origin === `http://${headers.host}`;
  }
  const foreign = /^(cross|same)-site$/.test(String(headers['sec-fetch-site']));
  // Following a link to the page is fine: the other site sees nothing of it.
  return !foreign || headers['sec-fetch-dest'] === 'document';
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
