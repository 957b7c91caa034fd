/**
 * The GPU's firmware, which answers the mailbox: the property channel (8) and the old framebuffer
 * channel (1). Whatever their order, a message's tags first set the mode and then report it.
 */
import { hex, type Warn } from './peripheral.ts';
import { MAX_MESSAGE_BYTES, parsePropertyList, type Tag } from './property-list.ts';
import { DEPTHS, MAX_SIDE, type Video, type VideoMode } from './video.ts';

/** What the firmware reports of its board. */
export interface BoardFacts {
  readonly revision: number;
  readonly armHertz: { readonly least: number; readonly most: number };
  /** The GPU's share of RAM. The ARM has all that lies below it. */
  readonly gpuMemory: { readonly start: number; readonly end: number };
}

export interface FirmwareWiring {
  readonly facts: BoardFacts;
  readonly video: Video;
  /** The answer to the tag for pixel order: 0 for BGR, or 1 for RGB. */
  readonly pixelOrder: number;
  readonly warn: Warn;
  /** It gives fewer bytes, or none, where RAM ends. */
  read(address: number, length: number): Uint8Array;
  write(address: number, bytes: Uint8Array): void;
  waitForVerticalBlank(): void;
  /** Called with the number of words of a message that were served, since serving takes time. */
  worked(words: number): void;
}

const CHANNEL = { power: 0, framebuffer: 1, property: 8 };
const FRAMEBUFFER_WORDS = 10;
const SUCCESS = 0x80000000;
const PARSE_ERROR = 0x80000001;
/** The GPU sees RAM at four aliases. */
export const BUS_ADDRESS_MASK = 0x3ffffff0;

/** A framebuffer tag's id is one of these plus the number of a property. */
const [GET, TEST, SET] = [0x40000, 0x44000, 0x48000];
const MODE_FIELDS: Readonly<Record<number, readonly (keyof VideoMode)[]>> = {
  3: ['width', 'height'],
  4: ['virtualWidth', 'virtualHeight'],
  5: ['depth'],
  7: ['alpha'],
  9: ['x', 'y'],
};
const CLOCK = { uart: 2, arm: 3 };

type Answer = (values: readonly number[], wiring: FirmwareWiring) => readonly number[];

const pixelOrder: Answer = (_, wiring) => [wiring.pixelOrder];
const clockRate =
  (rate: 'least' | 'most'): Answer =>
  ([id], { facts }) => [
    id,
    id === CLOCK.arm ? facts.armHertz[rate] : id === CLOCK.uart ? 48e6 : 250e6,
  ];
const noOverscan: Answer = () => [0, 0, 0, 0];

/** The tags other than those of `MODE_FIELDS`, with the words of their answers. */
const TAGS: ReadonlyMap<number, Answer> = new Map<number, Answer>([
  [0x00001, () => [0x5f000000]], // firmware version
  [0x10001, () => [0]], // board model
  [0x10002, (_, { facts }) => [facts.revision]],
  [0x10003, () => [0x00eb27b8, 0x0100]], // MAC address
  [0x10004, () => [0x12345678, 0]], // serial number
  [0x10005, (_, { facts }) => [0, facts.gpuMemory.start]],
  [0x10006, (_, { facts: { gpuMemory } }) => [gpuMemory.start, gpuMemory.end - gpuMemory.start]],
  [0x20001, ([id]) => [id, 1]], // get power state
  [0x28001, ([id, state]) => [id, state & 1]], // set power state
  [0x30001, ([id]) => [id, 1]], // get clock state
  [0x38001, ([id, state]) => [id, state & 1]], // set clock state
  [0x30002, clockRate('least')],
  [0x30004, clockRate('most')],
  [0x30007, clockRate('least')],
  [0x38002, ([id, rate]) => [id, rate]], // set clock rate
  [0x30006, ([id]) => [id, 45_000]], // temperature
  [0x3000a, ([id]) => [id, 85_000]], // highest temperature
  [0x38041, ([pin, state]) => [pin, state]], // set an LED on the GPIO expander
  [0x40001, (_, { video }) => (video.config.allocated ? [video.address, video.size] : [0, 0])],
  [0x48001, () => []], // release the buffer
  [0x40002, (_, { video }) => [Number(video.config.blanked)]],
  [0x40006, pixelOrder],
  [0x44006, pixelOrder],
  [0x48006, pixelOrder],
  [0x40008, (_, { video }) => [video.pitch]],
  [0x4000a, noOverscan],
  [0x4800a, noOverscan],
  [0x4800b, () => [0]], // set the palette
  [0x4800e, () => [0]], // wait for the vertical blank
]);

/** Serves a word written to the mailbox, and gives the reply. */
export function serveRequest(request: number, wiring: FirmwareWiring): number | undefined {
  const [channel, address] = [request & 0xf, request & BUS_ADDRESS_MASK];
  if (channel === CHANNEL.power) return request;
  if (channel === CHANNEL.framebuffer) return serveFramebuffer(address, wiring);
  if (channel === CHANNEL.property) {
    serveProperties(address, wiring);
    return request;
  }
  wiring.warn(
    'mailbox channel',
    `The mailbox request ${hex(request)} is for channel ${channel}, which does not answer.`,
    'Align the message to 16 bytes, and put the channel, 8, in the low four bits of its address.',
  );
  return undefined;
}

/** Whether these bytes start with a message for a channel, and not with whatever else RAM held. */
export function isMessage(channel: number, bytes: Uint8Array): boolean {
  if (channel !== CHANNEL.framebuffer) return parsePropertyList(bytes).tags.length > 0;
  const [width, height, , , , depth] = framebufferWords(bytes);
  return [width, height].every((side) => side > 0 && side <= MAX_SIDE) && depth <= 32;
}

function framebufferWords(bytes: Uint8Array): Uint32Array {
  const words = new Uint32Array(FRAMEBUFFER_WORDS);
  new Uint8Array(words.buffer).set(bytes.subarray(0, words.byteLength));
  return words;
}

function serveProperties(address: number, wiring: FirmwareWiring): void {
  const { video, warn } = wiring;
  const { tags, readable, flaw } = parsePropertyList(wiring.read(address, MAX_MESSAGE_BYTES));
  if (flaw) {
    warn(
      'mailbox message',
      `The mailbox message at ${hex(address)} ${flaw}. A real board may reject it.`,
      'A message is aligned to 16 bytes, and holds its length in bytes, 0, its tags and then 0.',
    );
  }
  const settings = tags.filter(({ id }) => (id & ~0xff) === SET);
  const fits = setMode(Object.assign({}, ...settings.map((tag) => changesOf(tag, warn))), wiring);
  for (const { id, values } of tags) {
    if (id === 0x40001) video.configure({ allocated: fits });
    else if (id === 0x48001) video.configure({ allocated: false });
    else if (id === 0x40002) video.configure({ blanked: (values[0] & 1) === 1 });
    else if (id === 0x48006) video.askedOrder = values[0] & 1;
    else if (id === 0x4800b) video.setColours(values[0], values.slice(2, 2 + values[1]));
    else if (id === 0x4800e) wiring.waitForVerticalBlank();
  }
  for (const tag of tags) {
    const answer = answerOf(tag, wiring);
    if (!answer) {
      warn('mailbox tag', `Dotcade does not know the mailbox tag ${hex(tag.id)}, and skips it.`);
      continue;
    }
    const length = tag.id === 0x10003 ? 6 : 4 * answer.length;
    const words = [SUCCESS + length, ...answer.slice(0, tag.values.length)];
    writeWords(wiring, address + 4 * (tag.at - 1), words);
  }
  wiring.worked(tags.reduce((words, { values }) => words + 3 + values.length, 3));
  if (readable || tags.length > 0) {
    writeWords(wiring, address + 4, [readable ? SUCCESS : PARSE_ERROR]);
  }
}

function answerOf(tag: Tag, wiring: FirmwareWiring): readonly number[] | undefined {
  const { video, warn } = wiring;
  const [verb, fields] = [tag.id & ~0xff, MODE_FIELDS[tag.id & 0xff]];
  if (!fields || ![GET, TEST, SET].includes(verb)) return TAGS.get(tag.id)?.(tag.values, wiring);
  const mode = (verb === TEST && video.test(changesOf(tag, warn))) || video.mode;
  return fields.map((field) => mode[field]);
}

/** What a tag asks of the mode. A size of zero, or a depth that no screen has, is left out. */
function changesOf({ id, values }: Pick<Tag, 'id' | 'values'>, warn: Warn): Partial<VideoMode> {
  const fields = MODE_FIELDS[id & 0xff] ?? [];
  if (values.length < fields.length) {
    warn('mailbox size', `The mailbox tag ${hex(id)} needs a size of ${4 * fields.length} bytes.`);
    return {};
  }
  if (/idth$/.test(fields[0]) && (values[0] === 0 || values[1] === 0)) return {};
  if (fields[0] === 'depth' && !DEPTHS.includes(values[0])) {
    warn('depth', `A depth of ${values[0]} bits is ignored.`, 'Ask for 8, 16, 24 or 32.');
    return {};
  }
  return Object.fromEntries(fields.map((field, index) => [field, values[index]]));
}

function setMode(changes: Partial<VideoMode>, { video, warn }: FirmwareWiring): boolean {
  if (video.set(changes)) return true;
  warn(
    'screen size',
    'The framebuffer that was asked for is too large, so none is given.',
    `Ask for at most ${MAX_SIDE} pixels a side, and 47 MB in all.`,
  );
  return false;
}

/** The reply has a bit above the channel set if it failed. */
function serveFramebuffer(address: number, wiring: FirmwareWiring): number {
  const { video, warn } = wiring;
  wiring.worked(FRAMEBUFFER_WORDS);
  const [width, height, virtualWidth, virtualHeight, , depth, x, y] = framebufferWords(
    wiring.read(address, 4 * FRAMEBUFFER_WORDS),
  );
  const tags = [
    { id: SET + 3, values: [width, height] },
    { id: SET + 4, values: [virtualWidth, virtualHeight] },
    { id: SET + 5, values: [depth] },
    { id: SET + 9, values: [x, y] },
  ];
  const changes = Object.assign({}, ...tags.map((tag) => changesOf(tag, warn)));
  if (!setMode(changes, wiring)) return 0x10 | CHANNEL.framebuffer;
  video.configure({ allocated: true });
  writeWords(wiring, address + 16, [video.pitch]);
  writeWords(wiring, address + 32, [video.address, video.size]);
  return CHANNEL.framebuffer;
}

function writeWords(wiring: FirmwareWiring, address: number, words: readonly number[]): void {
  wiring.write(address, new Uint8Array(Uint32Array.from(words).buffer));
}
