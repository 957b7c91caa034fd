// Checks every relative import in src against an allow-list. Biome matches a specifier as it is
// written, so it cannot tell a sibling folder from another layer.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { parseSync } from 'vite';

const MACHINE = ['core', 'devices', 'engine', 'debug'];
const HOST = ['core', 'debug', 'load', 'hosts/*', 'hosts/storage', 'hosts/export'];
const PLAYER = [...HOST, 'hosts/playback'];
// Grading for any CPU, which is all of src/check but its folder `mips`.
const CHECK = ['check/*', 'check/cases', 'check/reports'];
const GRADER = ['core', 'debug', 'load', ...CHECK];
const RUBRIC = ['core', ...CHECK, 'rubrics/*'];

// What each folder may import besides itself. A file follows the longest rule that matches it.
// `a/*` means the files directly in `a`, and a rule for `a/*/` holds for each folder in `a`.
const ALLOWED = {
  core: [],
  devices: ['core'],
  engine: ['core'],
  debug: ['core', 'devices'],
  'machines/*/': MACHINE,
  'machines/mips': [...MACHINE, 'kit/font.ts', 'kit/glyphs.ts'],
  kit: ['core', 'devices', 'machines/cartridge'],
  'games/*/': ['kit/index.ts'],
  load: ['core', 'games'],
  'load/kinds.ts': ['core', 'machines/*/kind.ts'],
  'load/examples': ['core', 'load', 'machines', 'games', '../examples'],
  'load/script': ['core', 'devices', 'debug', 'load', 'kit', 'machines/cartridge'],
  'check/*': GRADER,
  'check/cases': GRADER,
  'check/reports': GRADER,
  'check/mips': [...GRADER, 'machines/mips'],
  // The driver's `mips` object.
  'check/driver.ts': [...GRADER, 'check/mips/index.ts'],
  'rubrics/*/': RUBRIC,
  'rubrics/index.ts': [...RUBRIC, 'rubrics'],
  // A rubric file may hold function cases and rules on instructions, which only MIPS has.
  'rubrics/file': [
    ...RUBRIC,
    'load/kinds.ts',
    'devices/input/keyboard.ts',
    'check/mips/calls.ts',
    'check/mips/instructions.ts',
  ],
  'rubrics/centipede': [
    ...RUBRIC,
    'debug/checks.ts',
    'devices/displays/led-panel.ts',
    'machines/mips/system/services.ts',
  ],
  'hosts/*': ['core', 'load', 'hosts/storage'],
  'hosts/storage': ['core', 'load'],
  'hosts/export': HOST,
  'hosts/playback': HOST,
  'hosts/terminal': PLAYER,
  'hosts/web': [...PLAYER, 'devices', 'kit', '../starters'],
  'hosts/report': [...PLAYER, ...CHECK, 'hosts/web'],
  'hosts/cli': [
    ...PLAYER,
    ...CHECK,
    'rubrics',
    'hosts/terminal',
    'hosts/library',
    'hosts/report/embedded.ts',
    '../package.json',
  ],
  // The two parts of a host that are one machine's by nature.
  'hosts/cli/mars': [...HOST, 'hosts/cli', '../package.json', 'machines/mips'],
  'hosts/cli/sdcc': ['core', 'load', 'hosts/cli', 'machines/mcs51'],
  'hosts/library': [...HOST, 'check', 'rubrics', 'hosts/cli'],
};

/** The part of `path` that a pattern covers, if it does. */
function match(pattern, path) {
  const source = pattern
    .replaceAll('.', '\\.')
    .replace(/\*\/$|\*(?=\/)|\*$/, (star) =>
      star === '*' && pattern.endsWith('*') ? '(?=[^/]+$)' : '[^/]+',
    );
  return path.match(`^${source}${pattern.endsWith('*') ? '' : '(?=/|$)'}`)?.[0];
}

function specifiersOf(file) {
  const source = readFileSync(`src/${file}`, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [...staticImports, ...staticExports.flatMap(({ entries }) => entries), ...dynamicImports]
    .filter(({ moduleRequest }) => moduleRequest)
    .map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1).split('?')[0]);
}

function problemsOf(file) {
  const [rule] = Object.keys(ALLOWED)
    .filter((pattern) => match(pattern, file))
    .sort((a, b) => b.length - a.length);
  if (!rule) return ['its folder has no rule in scripts/check-imports.mjs'];
  const allowed = [rule.endsWith('/') ? match(rule, file) : rule, ...ALLOWED[rule]];
  return specifiersOf(file)
    .filter((specifier) => specifier.startsWith('.'))
    .map((specifier) => posix.join(posix.dirname(file), specifier))
    .filter((path) => !allowed.some((pattern) => match(pattern, path)))
    .map((path) => `it may not import ${path}`);
}

for (const path of readdirSync('src', { recursive: true })) {
  if (!/\.tsx?$/.test(path)) continue;
  const file = path.replaceAll(sep, '/');
  for (const problem of problemsOf(file)) {
    console.error(`src/${file}: ${problem}`);
    process.exitCode = 1;
  }
}
