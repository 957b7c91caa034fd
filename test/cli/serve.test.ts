import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratch, serve } from '../support/cli.ts';

/** `fetch` would tidy the path and refuse to set these headers. */
async function ask(url, path, { body, ...options } = {}) {
  const [response] = await once(request(url, { path, ...options }).end(body), 'response');
  return { status: response.statusCode, body: await text(response) };
}

const SCORE = JSON.stringify({ version: 1, best: { snake: 3 }, preferences: {} });
const post = (url, body, origin = new URL(url).origin) =>
  ask(url, '/saved', { method: 'POST', body, headers: origin ? { origin } : {} });

test('it serves the app on loopback, and nothing beside it', async () => {
  const { url } = await serve([], { cwd: scratch({ 'secret.txt': 'secret' }) });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect((await ask(url, '/')).body).toContain('<title>Dotcade</title>');
  for (const path of [
    '/secret.txt',
    '/../cli.js',
    '/%2e%2e/cli.js',
    '/..%2f..%2fpackage.json',
    '/%',
  ]) {
    expect((await ask(url, path)).status, path).toBe(404);
  }
});

test('it answers only its own page', async () => {
  const data = scratch();
  const { url } = await serve(['snake'], { data });
  for (const headers of [
    { host: 'rebound.example' },
    { host: '127.0.0.1.rebound.example' },
    { origin: 'https://other.example' },
    { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' },
  ]) {
    expect((await ask(url, '/host.json', { headers })).status).toBe(403);
  }
  expect((await post(url, SCORE, 'http://127.0.0.1:1')).status).toBe(403);
  expect((await post(url, SCORE, null)).status).toBe(403);
  expect(readdirSync(data)).toEqual([]);
});

test('it refuses bad or huge data, and keeps a damaged file', async () => {
  const data = scratch({ 'saved.json': '{"version":1,"be' });
  const { url } = await serve([], { data });
  expect((await post(url, 'nonsense')).status).toBe(400);
  expect((await post(url, ' '.repeat(1_100_000))).status).toBe(413);
  expect(await post(url, SCORE)).toEqual({ status: 200, body: SCORE });
  const texts = readdirSync(data).map((name) => readFileSync(join(data, name), 'utf8'));
  expect(texts.sort()).toEqual(['{"version":1,"be', SCORE]);
});

// Only root can start a process as someone else.
test.runIf(process.platform === 'linux' && process.getuid() === 0)(
  'it refuses other users',
  async () => {
    const { port } = new URL((await serve()).url);
    const script = `exec 3<>/dev/tcp/127.0.0.1/${port}; printf 'GET / HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3; cat <&3`;
    const answerTo = (uid) => String(spawnSync('bash', ['-c', script], { uid, cwd: '/' }).stdout);
    expect([answerTo(0).includes('Dotcade'), answerTo(65534)]).toEqual([true, '']);
  },
);

test('a busy port gives way to a free one', async () => {
  const { port } = new URL((await serve()).url);
  const second = await serve(['--port', port]);
  expect(new URL(second.url).port).not.toBe(port);
  expect((await ask(second.url, '/')).status).toBe(200);
  await expect.poll(() => second.stderr).toContain(`Port ${port} is not free`);
});

test.runIf(process.platform === 'linux')('it keeps serving where no browser opens', async () => {
  const server = await serve([], { env: { BROWSER: 'no-such-browser', PATH: scratch() } });
  await expect.poll(() => server.stderr, { timeout: 30_000 }).toContain('No browser opened');
  expect((await ask(server.url, '/')).status).toBe(200);
});
