import open from 'open';
import { UsageError } from '../../core/diagnostic.ts';
import type { PageHost } from '../page-host.ts';
import { parseSaved, syncSaved } from '../saved.ts';
import { say } from './exit.ts';
import type { MachineOptions } from './options.ts';
import { savedFile } from './saved-file.ts';
import { HttpError, type Route, readBody, sendJson, startServer } from './server.ts';
import { readTarget } from './target.ts';

interface ServeOptions extends MachineOptions {
  readonly port?: number;
  readonly open: boolean;
}

const DEFAULT_PORT = 6464;
const MAX_SAVED_BYTES = 1024 * 1024;

export async function serve(name: string | undefined, options: ServeOptions): Promise<void> {
  const host: PageHost = { target: await checkedTarget(name, options) };
  const routes = new Map<string, Route>([
    ['GET /host.json', (_, response) => sendJson(response, host)],
    ['POST /saved', exchangeSaved],
  ]);
  const wanted = options.port ?? DEFAULT_PORT;
  const port = await startServer(wanted, routes);
  if (wanted !== 0 && port !== wanted) say(`Port ${wanted} is not free, so this uses ${port}.`);

  const address = `http://127.0.0.1:${port}/`;
  process.stdout.write(`${address}\n`);
  say('Dotcade is running at that address. Press Ctrl+C to stop.');
  if (options.open) await openBrowser(address);
}

/** A mistake on the command line is reported there, before any page opens. */
async function checkedTarget(
  name: string | undefined,
  { set, seed }: ServeOptions,
): Promise<PageHost['target']> {
  if (name === undefined) {
    if (!set && seed === undefined) return null;
    throw new UsageError('--set and --seed need a game, as in: dotcade snake --set level=3');
  }
  const { program, source, choices } = await readTarget(name, set);
  program.settings(choices);
  return { source: source(), choices, seed };
}

const exchangeSaved: Route = async (request, response) => {
  const saved = parseSaved(await readBody(request, MAX_SAVED_BYTES));
  if (typeof saved === 'string') throw new HttpError(400, 'That is not saved data.');
  sendJson(response, syncSaved(savedFile, saved));
};

async function openBrowser(address: string): Promise<void> {
  const hint = (): void => say('No browser opened. Open the address yourself.');
  try {
    (await open(address)).once('error', hint).once('exit', (status) => status && hint());
  } catch {
    hint();
  }
}
