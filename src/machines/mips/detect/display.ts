/** Tells apart the devices that share the page at 0xFFFF0000. */

import type { Detected } from '../../../core/settings.ts';
import { LED_BYTES, LED_OFFSET, LED_SIZE } from '../../../devices/displays/led-panel.ts';
import { TRANSMIT_DATA } from '../../../devices/displays/transmitter.ts';
import type { KeyUse } from '../../../devices/input/key-labels.ts';
import { KEY_CODE, KEY_CODES, KEY_STATUS } from '../../../devices/input/keypad.ts';
import type { MipsDisplayName } from '../board/index.ts';
import { within } from '../layout.ts';
import { addressOf, type FlowGraph, type FlowNode, isLoad, isStore } from './flow.ts';
import type { DeviceLog } from './trial.ts';

const FRAME = 0;
const SYNC = 4;
/** The registers of a MARS tool that is not modelled. */
const DIGITAL_LAB_SIM = { start: 0x10, end: 0x15 };

/** Whether any address in the device page is ever in a register. */
export function touchesDevices(flow: FlowGraph): boolean {
  const { devices } = flow.image.layout;
  return flow.steps.some(
    (step) => within(devices, step.rsValue) || within(devices, addressOfAccess(step)),
  );
}

function addressOfAccess(step: FlowNode): number {
  return isLoad(step) || isStore(step) ? addressOf(step) : Number.NaN;
}

/** The offsets in the device page that the code can be seen to load from, or store to. */
function offsets(flow: FlowGraph, access: (step: FlowNode) => boolean): Set<number> {
  const { devices } = flow.image.layout;
  const addresses = flow.steps.filter(access).map(addressOf);
  return new Set(addresses.filter((at) => within(devices, at)).map((at) => at - devices.start));
}

function namesLeds(flow: FlowGraph): boolean {
  const leds = flow.image.layout.devices.start + LED_OFFSET;
  return flow.steps.some(({ rsValue, rtValue }) => rsValue === leds || rtValue === leds);
}

/**
 * Whether the program seems to use the framed LED display: it stores to the address where the other
 * devices keep their key status, and never reads it.
 */
export function looksFramed(flow: FlowGraph): boolean {
  const loads = offsets(flow, isLoad);
  const shows = flow.steps.some(
    (step) =>
      isStore(step) && addressOf(step) === flow.image.layout.devices.start && step.rtValue !== 2,
  );
  return shows && !loads.has(KEY_STATUS) && !loads.has(LED_OFFSET) && namesLeds(flow);
}

/** Finds one of the Pitt displays. */
export function findLeds(
  flow: FlowGraph,
  log: DeviceLog,
  keys: readonly KeyUse[],
): Detected<MipsDisplayName> | undefined {
  const mode = log.stores.get(FRAME)?.value ?? 0;
  const syncs = log.stores.has(SYNC) || offsets(flow, isStore).has(SYNC);
  if ((mode & 0xff00fffc) === 0x100 && syncs) {
    return { value: 'led-128', evidence: 'it switches the display to its enhanced mode' };
  }

  const lit = [...log.stores].filter(([at]) => at >= LED_OFFSET && at < LED_OFFSET + LED_SIZE ** 2);
  const isLabSim = lit.length > 0 && lit.every(([at]) => within(DIGITAL_LAB_SIM, at));
  if (isLabSim && !namesLeds(flow)) return undefined;
  const isText = lit.every(([at, { size }]) => at === TRANSMIT_DATA || (at === 8 && size === 4));
  const hasKeypadKeys = keys.some(({ code }) => (code & ~3) === KEY_CODES.up);
  const transmits = offsets(flow, isStore).has(TRANSMIT_DATA);
  const setsBytes = namesLeds(flow) && flow.steps.some(({ op }) => op === 'sb');
  if (isText && !hasKeypadKeys && (transmits || lit.length > 0 || !setsBytes)) return undefined;

  const polls = log.loads.has(KEY_STATUS) || offsets(flow, isLoad).has(KEY_STATUS);
  if (!polls && !hasKeypadKeys && (log.stores.has(FRAME) ? mode !== 2 : looksFramed(flow))) {
    return { value: 'led-framed', evidence: 'it ends each frame with a store to 0xFFFF0000' };
  }
  const beyond = lit.filter(([at]) => at >= LED_OFFSET + LED_BYTES).length;
  const small = lit.length > 4 && lit.every(([, { value }]) => (value & 0xf8f8f8f8) === 0);
  const merges = log.byteMerges * 2 > log.byteStores;
  // With no drawing seen: packing four LEDs into a byte takes a division by four.
  const divides = flow.steps.some(({ op }) => /^(sr[al]|div)/.test(op));
  const unseen = lit.length === 0 && (flow.image.dialect.fork || (setsBytes && !divides));
  // A program may also read each LED before it sets it, but then only colours lie far down.
  const fillsPanel = small && beyond * 2 > lit.length;
  if (fillsPanel || (!merges && (beyond * 20 > lit.length || small || unseen))) {
    return { value: 'led-byte', evidence: 'it stores a byte for each LED from 0xFFFF0008' };
  }
  return { value: 'led-2bit', evidence: 'it packs four LEDs into each byte from 0xFFFF0008' };
}

export function findText(flow: FlowGraph, log: DeviceLog): Detected<MipsDisplayName> | undefined {
  const loads = new Set([...log.loads, ...offsets(flow, isLoad)]);
  if (log.stores.has(TRANSMIT_DATA) || offsets(flow, isStore).has(TRANSMIT_DATA)) {
    return { value: 'text', evidence: 'it sends characters to 0xFFFF000C' };
  }
  if (!loads.has(KEY_STATUS) && !loads.has(KEY_CODE)) return undefined;
  return { value: 'text', evidence: 'it reads the keyboard at 0xFFFF0000' };
}
