import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, delimiter } from 'node:path';
import { folderOf } from '../src/core/files.ts';
import { valuesOf } from '../src/core/settings.ts';
import { loadFirmware } from '../src/machines/mcs51/program.ts';
import { withMatrixFirmware } from './mcs51/matrix.ts';
import { median, printTable } from './measure.ts';

const RUNS = 5;
/** Set in a child process to the one file that it is to time. */
const CHILD = 'DOTCADE_WIRING_FILE';

interface Timing {
  readonly ms: number;
  readonly cpuMs: number;
  readonly display: string;
}

/** From the HEX alone, which is the slow case: source would name the arrow keys. */
async function time(path: string): Promise<Timing> {
  const folder = folderOf(new Map([[basename(path), readFileSync(path)]]));
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const settings = (await loadFirmware(folder)).settings({});
  const { user, system } = process.cpuUsage(cpu);
  const { display: lcd, leds, up } = valuesOf(settings);
  const display = `${[lcd, leds].filter((each) => each !== 'none').join(' and ')}, up on ${up}`;
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000, display };
}

/** Users wait for it once, before V8 has compiled anything, so each run is a new process. */
function timeCold(path: string): Timing {
  const env = { ...process.env, [CHILD]: path };
  const output = execFileSync(process.execPath, [process.argv[1], 'wiring'], { env });
  return JSON.parse(String(output).trim().split('\n').at(-1) ?? '');
}

function printTimes(paths: readonly string[]): void {
  printTable(
    paths.map((path) => {
      const runs = Array.from({ length: RUNS }, () => timeCold(path));
      return {
        'Finding the wiring': basename(path),
        Found: runs[0].display,
        ms: median(runs.map(({ ms }) => ms)),
        'CPU ms, all threads': median(runs.map(({ cpuMs }) => cpuMs)),
      };
    }),
  );
}

/** FIRMWARE may list more HEX files, as PATH does. */
export default async function wiring(): Promise<void> {
  const own = process.env[CHILD];
  if (own) return console.log(JSON.stringify(await time(own)));
  printTimes(['examples/snake-8051/snake.hex', ...(process.env.FIRMWARE?.split(delimiter) ?? [])]);
  await withMatrixFirmware((path) => printTimes([path]));
}
