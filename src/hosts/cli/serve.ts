import { formatDiagnostic, UsageError } from '../../core/diagnostic.ts';
import type { PageHost } from '../page-host.ts';
import { parseSaved, syncSaved } from '../storage/saved.ts';
import { openPrivately } from './browser.ts';
import { say } from './exit.ts';
import type { StartFlags } from './options.ts';
import { PROJECT_ROUTES } from './project-routes.ts';
import { savedFile } from './saved-file.ts';
import { HttpError, KEY, type Route, readBody, sendJson, startServer } from './server.ts';
import { targetRoutes } from './target-routes.ts';
import { WatchedTarget } from './watched-target.ts';

interface ServeOptions extends StartFlags {
  readonly port?: number;
  readonly open: boolean;
}

export { openBrowser } from './browser.ts';

export const DEFAULT_PORT = 6464;
const MAX_SAVED_BYTES = 1024 * 1024;

export async function serve(name: string | undefined, options: ServeOptions): Promise<void> {
  if (name === undefined && (options.set || options.replay || options.seed !== undefined)) {
    throw new UsageError('--set, --seed and --replay need a game, as in: dotcade snake --seed 3');
  }
  // A mistake on the command line is reported there, before any page opens.
  const target = name === undefined ? null : await WatchedTarget.open(name, options);
  for (const problem of target?.forPage.failure ?? []) say(formatDiagnostic(problem));
  let arrive = (): void => {};
  const arrived = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const address = `${await serveApp(options.port ?? DEFAULT_PORT, target, arrive)}?key=${KEY}`;
  process.stdout.write(`${address}\n`);
  say('Dotcade is running at that address. Press Ctrl+C to stop.');
  if (options.open) await openPrivately(address, arrived);
}

/** Starts serving the app, and gives its address, without the key. */
export async function serveApp(
  wanted: number,
  target: WatchedTarget | null,
  onVisit?: () => void,
): Promise<string> {
  const routes = new Map<string, Route>([
    [
      'GET /host.json',
      (_, response) => {
        onVisit?.();
        sendJson(response, pageHost(target));
      },
    ],
    ...targetRoutes(target),
    ['POST /saved', exchangeSaved],
    ...PROJECT_ROUTES,
  ]);
  const port = await startServer(wanted, routes);
  if (wanted !== 0 && port !== wanted) say(`Port ${wanted} is not free, so this uses ${port}.`);
  return `http://127.0.0.1:${port}/`;
}

function pageHost(target: WatchedTarget | null): PageHost {
  return { target: target?.forPage ?? null };
}

const exchangeSaved: Route = async (request, response) => {
  const saved = parseSaved(await readBody(request, MAX_SAVED_BYTES));
  if (typeof saved === 'string') throw new HttpError(400, 'That is not saved data.');
  sendJson(response, syncSaved(savedFile, saved));
};
