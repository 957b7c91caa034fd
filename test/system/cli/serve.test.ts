import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { KEY, scratch, serve } from '../../support/cli.ts';

/** `fetch` would tidy the path and refuse to set these headers. */
async function ask(url, path, { body, ...options } = {}) {
  const [response] = await once(request(url, { path, ...options }).end(body), 'response');
  return { status: response.statusCode, body: await text(response) };
}

const SCORE = JSON.stringify({ version: 1, best: { snake: 3 }, preferences: {} });
const post = (url, body, key = KEY) =>
  ask(url, '/saved', { method: 'POST', body, headers: { 'dotcade-key': key } });

test('it serves the app on loopback, and nothing beside it', async () => {
  const { url } = await serve([], { cwd: scratch({ 'secret.txt': 'secret' }) });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?key=[\w-]+$/);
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

test('without the key it gives no source, project or score, and stores nothing', async () => {
  const data = scratch();
  const cwd = scratch({ 'a.asm': 'li $v0, 10 # my answer\nsyscall' });
  const start = () => serve(['a.asm'], { data, cwd, env: { DOTCADE_KEY: '' } });
  const [{ url }, other] = [await start(), await start()];
  const [key, otherKey] = [url, other.url].map((each) => new URL(each).searchParams.get('key'));
  for (const path of ['/host.json', '/changes', '/projects', '/project?a']) {
    for (const headers of [{}, { 'dotcade-key': otherKey }, { cookie: `key=${key}` }]) {
      expect((await ask(url, path, { headers })).status, path).toBe(403);
    }
  }
  expect((await post(url, SCORE, '')).status).toBe(403);
  expect(readdirSync(data)).toEqual([]);
  expect((await ask(url, '/')).body).not.toContain(key);
  const withKey = `/host.json?key=${key}`;
  expect((await ask(url, withKey)).body).toContain('my answer');
  expect((await ask(url, withKey, { headers: { host: 'rebound.example' } })).status).toBe(403);
});

test('a key that could be guessed is refused', async () => {
  await expect(serve([], { env: { DOTCADE_KEY: 'abc' } })).rejects.toThrow('at least 16');
});

test('servers on one data folder lose no score', async () => {
  const data = scratch();
  const servers = await Promise.all([0, 1, 2].map(() => serve([], { data })));
  const scoreOn = async ({ url }, server) => {
    for (let i = 0; i < 60; i++) {
      const best = { [`${server} ${i}`]: 1 };
      const { status } = await post(url, JSON.stringify({ version: 1, best, preferences: {} }));
      expect(status).toBe(200);
    }
  };
  await Promise.all(servers.map(scoreOn));
  const { best } = JSON.parse(readFileSync(join(data, 'saved.json'), 'utf8'));
  expect(Object.keys(best)).toHaveLength(180);
  expect(readdirSync(data)).toEqual(['saved.json']);
});

test('of two rival saves of a project at once, one is always told of the other', async () => {
  const data = scratch();
  const servers = await Promise.all([0, 1].map(() => serve([], { data })));
  const sample = JSON.parse(readFileSync('test/stored/project-1.json', 'utf8'));
  for (let i = 0; i < 40; i++) {
    const answers = await Promise.all(
      servers.map(({ url }, visit) => {
        const body = JSON.stringify({ ...sample, id: `p${i}`, edits: { [visit]: 1 } });
        return ask(url, '/project', { method: 'POST', body, headers: { 'dotcade-key': KEY } });
      }),
    );
    expect(answers.filter(({ body }) => body === 'null')).toHaveLength(1);
  }
});

test('the lock of a process that was killed does not last', async () => {
  const data = scratch();
  mkdirSync(join(data, 'saved.lock'));
  utimesSync(join(data, 'saved.lock'), 1000, 1000);
  expect(await post((await serve([], { data })).url, SCORE)).toEqual({ status: 200, body: SCORE });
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

test.runIf(process.platform === 'linux')('the key is on no command line', async () => {
  const home = scratch({ browser: '#!/bin/sh\necho "$@" > "$HOME/told"\n' });
  chmodSync(join(home, 'browser'), 0o755);
  const env = { BROWSER: join(home, 'browser'), HOME: home, XDG_CURRENT_DESKTOP: 'X-Generic' };
  const server = await serve([], { env: { ...env, DISPLAY: '', WAYLAND_DISPLAY: '' } });
  const told = () => readFileSync(join(home, 'told'), 'utf8').trim();
  await expect.poll(told, { timeout: 30_000 }).toMatch(/\.html$/);
  expect(told()).not.toContain(KEY);
  expect(statSync(told()).mode & 0o077).toBe(0);
  expect(readFileSync(told(), 'utf8')).toContain(server.url);
  await fetch(server.route('host.json'));
  await expect.poll(() => existsSync(told())).toBe(false);
});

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
