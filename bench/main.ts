import { cpus } from 'node:os';
import type { Benchmark } from './measure.ts';

/** `npm run bench` runs them all, and `npm run bench -- games page` those named. */
const BENCHMARKS: Record<string, () => Promise<{ default: Benchmark }>> = {
  assemble: () => import('./assemble.ts'),
  debug: () => import('./debug.ts'),
  editor: () => import('./editor.ts'),
  engine: () => import('./mips/engine.ts'),
  check: () => import('./check.ts'),
  games: () => import('./games.ts'),
  idle: () => import('./idle.ts'),
  lab: () => import('./lab.ts'),
  page: () => import('./page.ts'),
  pi: () => import('./pi/index.ts'),
  picture: () => import('./picture/index.ts'),
  timeline: () => import('./timeline.ts'),
  mcs51: () => import('./mcs51.ts'),
  mips: () => import('./mips/index.ts'),
  'mips-games': () => import('./mips/games.ts'),
  warnings: () => import('./mips/warnings.ts'),
  wiring: () => import('./wiring.ts'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Use ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} x ${cpus()[0].model}\n`);
for (const name of names) {
  console.log(`## ${name}\n`);
  await (await BENCHMARKS[name]()).default();
}
