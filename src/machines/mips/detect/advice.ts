/** Tells a student how to set up real MARS, so that what works here works for the grader. */
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { valuesOf } from '../../../core/settings.ts';
import type { MipsDisplayName, MipsWiring } from '../board/index.ts';
import { callChain, type MipsImage, placeOf } from '../image.ts';
import { hex } from '../layout.ts';
import { dialectAdvice } from './dialect-advice.ts';
import type { FlowGraph } from './flow.ts';
import type { Plan } from './index.ts';
import { mainOf, resultReaders } from './settings-clues.ts';
import type { Sizes } from './stated-settings.ts';

const LED_TOOL = 'the Keypad and LED Display Simulator';
const KEYBOARD_TOOL = 'the Keyboard and Display MMIO Simulator';

/** Stock MARS has none of the LED displays. */
const LED_BUILDS: Partial<Record<MipsDisplayName, string>> = {
  'led-2bit': 'the four-colour Pitt build of MARS (Mars4_5-Pitt)',
  'led-byte': 'the eight-colour Pitt build of MARS (Mars4_5_0447)',
  'led-framed': 'the Pitt fork of MARS',
  'led-128': 'the Pitt fork of MARS',
};

export function adviceFor(plan: Plan, flow: FlowGraph, image: MipsImage): Diagnostic[] {
  const overlaps = plan.wiring.display === 'bitmap' && plan.devices?.warnings(plan.wiring.bitmap);
  return [
    ...(image.dialect.tool === 'MARS'
      ? [...marsSetupAdvice(plan, image), ...localMain(plan, flow)]
      : []),
    ...dialectAdvice(plan),
    ...misreadResults(flow),
    ...(overlaps || []),
  ];
}

/** The MARS build, settings and tools that the program needs. Empty if the defaults will do. */
function marsSetupAdvice(plan: Plan, image: MipsImage): Diagnostic[] {
  const { display, dialect, keys } = plan.wiring;
  const { paths } = plan.build;
  const names = paths.map((path) => path.slice(path.lastIndexOf('/') + 1));
  const files = names.length > 6 ? `its ${names.length} files` : names.join(', ');
  const values = valuesOf(plan.settings);
  const settings = [
    paths.length > 1 &&
      `turn on "Assemble all files in directory", with ${files} there and no other program`,
    values.startAtMain && `turn on "Initialize Program Counter to global 'main'"`,
    values.delayedBranching && 'turn on "Delayed branching"',
    values.selfModifying && 'turn on "Self-modifying code"',
    image.layout.compact && `choose the memory configuration ${image.layout.name}`,
  ].filter(Boolean);
  const tools = [
    display === 'bitmap' && bitmapTool(plan),
    (display === 'text' || (display === 'bitmap' && keys.length > 0)) && KEYBOARD_TOOL,
    display in LED_BUILDS && LED_TOOL,
  ].filter(Boolean);
  if (!dialect.fork && settings.length + tools.length === 0) return [];

  const steps = [
    `Outside Dotcade, this program needs ${buildFor(plan.wiring)}.`,
    settings.length > 0 && `Under Settings, ${settings.join('; ')}.`,
    tools.length > 0 && `Under Tools, connect ${tools.join(' and ')}.`,
  ];
  return [{ severity: 'info', message: steps.filter(Boolean).join(' ') }];
}

function buildFor({ display, dialect }: MipsWiring): string {
  if (dialect.fork && display === 'led-byte') return 'a Pitt build of MARS from 2017';
  return dialect.fork ? dialect.build : (LED_BUILDS[display] ?? dialect.build);
}

function bitmapTool({ wiring, devices }: Plan): string {
  const { base, columns, rows } = wiring.bitmap;
  const found = devices?.bitmap?.size.value;
  const unit = [32, 16, 8, 4, 2].find((size) => size * Math.max(columns, rows) <= 512) ?? 1;
  const { unitWidth, unitHeight, width, height }: Sizes = (found?.columns === columns &&
    found.rows === rows &&
    found.stated) || {
    unitWidth: unit,
    unitHeight: unit,
    width: unit * columns,
    height: unit * rows,
  };
  const offered = [width, height].every((size) => size >= 64 && (size & (size - 1)) === 0);
  const note = offered ? '' : ', a size that MARS does not offer';
  const sizes = `unit ${unitWidth}x${unitHeight}, display ${width}x${height}${note}`;
  return `the Bitmap Display (${sizes}, base ${hex(base)})`;
}

function localMain({ settings, build }: Plan, flow: FlowGraph): Diagnostic[] {
  const main = mainOf(flow, build.paths[0]);
  if (!valuesOf(settings).startAtMain || !main || main.global) return [];
  return [
    {
      severity: 'warning',
      message: 'This starts at main, but MARS can start there only if main is global.',
      remedy: 'Add ".globl main".',
      file: main.file,
      line: main.line,
    },
  ];
}

/**
 * Warns of a result that is read from the register where another build of MARS puts it. Neither
 * build reports this: the program just gets other numbers.
 */
function misreadResults(flow: FlowGraph): Diagnostic[] {
  const { resultsInV0, build } = flow.image.dialect;
  const { a0, v0 } = resultReaders(flow);
  const [call] = (resultsInV0 ? a0 : v0).filter(({ reached }) => reached);
  const place = call && placeOf(flow.image, call.address);
  if (!place) return [];
  const [right, wrong] = resultsInV0 ? ['$v0', '$a0'] : ['$a0', '$v0'];
  const { file, line } = callChain(place)[0];
  return [
    {
      severity: 'warning',
      message: `Call ${call.v0Value} answers in ${right}, but the code after it reads ${wrong}.`,
      remedy: `Read ${right}, or change the dialect setting if your course does not use ${build}.`,
      file,
      line,
    },
  ];
}
