import type { Setting } from '../../core/settings.ts';
import { DISPLAYS } from './board/index.ts';
import { SCOPES } from './detect/build.ts';
import { BASES } from './detect/stated-settings.ts';
import { DIALECTS } from './dialect.ts';
import { LAYOUTS } from './layout.ts';
import { FLAT_OUT_HZ } from './options.ts';
import { OUTPUT_BURST, OUTPUT_TOTAL } from './system/output.ts';

const SIDE = '(?:[1-9]\\d{0,2}|10[01]\\d|102[0-4])';

/** Every setting of a MIPS program but `entry`, with the default for when nothing is detected. */
export const SETTINGS = [
  {
    name: 'assemble',
    label: 'Assemble',
    help: 'The entry file alone, with the files whose labels it needs, or with all beside it.',
    type: 'choice',
    choices: SCOPES,
    default: 'file',
  },
  {
    name: 'dialect',
    label: 'Dialect',
    help: 'The tool that the program is written for: MARS, a build of its Pitt fork, SPIM, mipsy or Saturn.',
    type: 'choice',
    choices: Object.keys(DIALECTS),
    default: 'mars',
    classWide: true,
  },
  {
    name: 'startAtMain',
    label: 'Start at main',
    help: 'Start at the label main, and not at the first instruction.',
    type: 'switch',
    default: false,
  },
  {
    name: 'display',
    label: 'Display',
    help: 'The MARS tool that is connected, with its keys.',
    type: 'choice',
    choices: DISPLAYS,
    default: 'none',
  },
  {
    name: 'bitmap',
    label: 'Bitmap size',
    help: "Columns and rows: the Bitmap Display's size divided by its unit's.",
    type: 'text',
    pattern: `${SIDE} ?[x×] ?${SIDE}`,
    form: 'columns and rows of up to 1024, such as 32x32',
    default: '512x256',
  },
  {
    name: 'base',
    label: 'Bitmap base',
    help: "The address of the Bitmap Display's first unit.",
    type: 'text',
    pattern: `0x(?:10[0-3][\\da-f]|ffff)[\\da-f]{3}[048c]|\\$gp|${Object.keys(BASES).join('|')}`,
    form: 'gp, global, static, heap, mmio or the address of a word there, such as 0x10008000',
    default: '0x10010000',
  },
  {
    name: 'clock',
    label: 'Clock',
    help: 'Instructions a second. Raise it if a game crawls, and lower it if one races.',
    type: 'integer',
    min: 1000,
    max: FLAT_OUT_HZ,
    default: FLAT_OUT_HZ,
  },
  {
    name: 'delayedBranching',
    label: 'Delayed branching',
    help: 'Run the instruction after a branch before the branch is taken.',
    type: 'switch',
    default: false,
  },
  {
    name: 'selfModifying',
    label: 'Self-modifying code',
    help: 'Let the program load and store its own instructions.',
    type: 'switch',
    default: false,
  },
  {
    name: 'layout',
    label: 'Memory layout',
    help: "One of MARS's memory configurations.",
    type: 'choice',
    choices: Object.keys(LAYOUTS),
    default: 'Default',
  },
  {
    name: 'arguments',
    label: 'Arguments',
    help: 'Program arguments, with spaces between them.',
    type: 'text',
    pattern: '.{0,4096}',
    form: 'one line of up to 4096 characters',
    default: '',
  },
  {
    name: 'outputLimit',
    label: 'Output limit',
    help: 'The characters that the program may print at once before it is stopped.',
    type: 'integer',
    min: 1000,
    max: OUTPUT_TOTAL,
    default: OUTPUT_BURST,
    inOlderReplays: 1_000_000,
  },
  {
    name: 'warnings',
    label: 'Warn of mistakes',
    help: 'Look for silent mistakes at the start of the run, or in all of it, which is slower.',
    type: 'choice',
    choices: ['start', 'all', 'off'],
    default: 'start',
  },
  {
    name: 'convention',
    label: 'Check calls',
    help: 'Warn where the program breaks the calling convention.',
    type: 'switch',
    default: false,
  },
  {
    name: 'exempt',
    label: 'Exempt routines',
    help: 'Routines that the check leaves alone, such as _setLED, _getLED.',
    type: 'text',
    pattern: '.{0,4096}',
    form: 'labels with commas between them',
    default: '',
  },
] as const satisfies readonly Setting[];

export type SettingName = (typeof SETTINGS)[number]['name'] | 'entry';

export function parseBase(text: string): number {
  const name = text.toLowerCase().replace('$', '');
  return name in BASES ? BASES[name as keyof typeof BASES] : Number(name);
}
