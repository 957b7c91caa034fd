/** Drives Firefox by its Marionette protocol, since Playwright needs a patched build. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { onTestFinished, test } from 'vitest';

const FIREFOX = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['firefox-esr', 'firefox'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export const testInFirefox = test.skipIf(!FIREFOX && !process.env.CI);

// Under a driver, Firefox would otherwise give all files one origin, as no user's does.
const PREFERENCES = `user_pref("security.fileuri.strict_origin_policy", true);
user_pref("marionette.port", 0);`;

export async function startFirefox(profile) {
  writeFileSync(join(profile, 'user.js'), PREFERENCES);
  const child = spawn(FIREFOX, ['--headless', '--marionette', '--no-remote', '--profile', profile]);
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  child.stderr.resume();
  const port = await new Promise((resolve) =>
    child.stdout.on('data', (text) => {
      const found = /Listening on port (\d+)/.exec(text);
      if (found) resolve(Number(found[1]));
    }),
  );
  const socket = connect(port, '127.0.0.1');
  const chunks = socket[Symbol.asyncIterator]();
  // Each message is its length in bytes, a colon and JSON, and each answers the last command.
  const receive = async () => {
    let bytes = Buffer.alloc(0);
    for (;;) {
      bytes = Buffer.concat([bytes, (await chunks.next()).value]);
      const body = bytes.subarray(bytes.indexOf(':') + 1);
      if (body.length === Number.parseInt(bytes, 10)) return JSON.parse(body);
    }
  };
  const send = async (command, parameters = {}) => {
    const text = JSON.stringify([0, 0, command, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await receive();
  await send('WebDriver:NewSession');
  return {
    goto: (url) => send('WebDriver:Navigate', { url }),
    evaluate: (expression) => send('WebDriver:ExecuteScript', { script: `return ${expression}` }),
    type(keys) {
      const actions = [...keys].flatMap((value) => [
        { type: 'keyDown', value },
        { type: 'keyUp', value },
      ]);
      return send('WebDriver:PerformActions', { actions: [{ type: 'key', id: 'keys', actions }] });
    },
    async quit() {
      await send('Marionette:Quit');
      await exited;
    },
  };
}
