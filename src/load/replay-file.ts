import * as z from 'zod/mini';
import { quote, refuse } from '../core/diagnostic.ts';
import type { Input } from '../core/input.ts';
import { type EnvelopeFormat, MAX_JSON_BYTES, seal, unseal } from './envelope.ts';
import { isOutOfReach } from './limits.ts';
import type { Replay } from './replay.ts';
import { type Source, sourceFromJson, sourceToJson } from './source.ts';

const Count = z.int().check(z.minimum(0));

const InputSchema: z.ZodMiniType<Input> = z.union([
  z.object({ type: z.enum(['press', 'release']), control: z.string() }),
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.enum(['cancel', 'eof']) }),
  z.object({ type: z.literal('best'), score: Count, counts: z.boolean() }),
  z.object({
    type: z.literal('pointer'),
    x: z.int32(),
    y: z.int32(),
    buttons: z.int32(),
    wheelX: z.optional(z.int32()),
    wheelY: z.optional(z.int32()),
  }),
  z.object({
    type: z.literal('edit'),
    space: z.string(),
    address: Count,
    size: z.literal([1, 2, 4, 8]),
    value: z.int32(),
    high: z.optional(z.int32()),
  }),
]);

const ReplaySchema = z
  .object({
    title: z.string(),
    source: z.union([
      z.null(),
      z.object({ builtIn: z.string() }),
      z.object({
        files: z.record(z.string(), z.string()),
        entry: z.optional(z.string()),
        /** Null for the usual search. It is absent from the replays of 0.1.0. */
        search: z.nullish(
          z.object({
            ambiguous: z.optional(z.array(z.string())),
            nearest: z.optional(z.boolean()),
          }),
        ),
      }),
    ]),
    settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
    seed: z.int32(),
    ticksPerSecond: z.number().check(z.positive()),
    /** The different inputs. The nth to happen is `inputs[order[n]]`, `gaps[n]` ticks after the last. */
    inputs: z.array(InputSchema),
    order: z.array(Count),
    gaps: z.array(Count),
    end: Count,
    rewound: z.boolean(),
    hash: Count,
  })
  .check(
    z.refine(
      ({ inputs, order, gaps }) =>
        order.length === gaps.length && order.every((index) => index < inputs.length),
    ),
  );

type ReplayJson = z.infer<typeof ReplaySchema>;

const FORMAT: EnvelopeFormat<ReplayJson> = {
  tag: 'DOTPLAY',
  version: 3,
  noun: 'replay',
  schema: ReplaySchema,
};

/** A run is written in the oldest version that has all its inputs, for older releases to open. */
function versionFor(input: Input): number {
  if (input.type === 'best') return 3;
  return input.type === 'edit' && (input.size === 8 || input.address >= 2 ** 32) ? 2 : 1;
}

/** Throws a LoadError for a run that `decodeReplay` would refuse. */
export function encodeReplay({ source, inputLog, ...rest }: Replay): Uint8Array {
  checkContent({ source, inputLog });
  const indexes = new Map<string, number>();
  const order = inputLog.inputs.map(({ input }) => {
    const key = JSON.stringify(input);
    if (!indexes.has(key)) indexes.set(key, indexes.size);
    return indexes.get(key) as number;
  });
  const version = inputLog.inputs.reduce((most, { input }) => Math.max(most, versionFor(input)), 1);
  return seal(
    { ...FORMAT, version },
    {
      ...rest,
      source: source && storedSource(source),
      ticksPerSecond: inputLog.ticksPerSecond,
      inputs: [...indexes.keys()].map((key) => JSON.parse(key)),
      order,
      gaps: inputLog.inputs.map(({ at }, i) => at - (inputLog.inputs[i - 1]?.at ?? 0)),
      end: inputLog.end,
    },
  );
}

/** Throws a LoadError for a file that is cut short, altered or too new. */
export function decodeReplay(bytes: Uint8Array, file?: string): Replay {
  const { source, ticksPerSecond, inputs, order, gaps, end, ...rest } = unseal(FORMAT, bytes, file);
  let at = 0;
  const timed = order.map((index, i) => {
    at += gaps[i];
    return { at, input: inputs[index] };
  });
  const program = source && restoredSource(source);
  const replay = { ...rest, source: program, inputLog: { ticksPerSecond, inputs: timed, end } };
  checkContent(replay, file);
  return replay;
}

type StoredSource = NonNullable<ReplayJson['source']>;

function storedSource(source: Source): StoredSource {
  const json = sourceToJson(source);
  return ('files' in json ? { ...json, search: json.search ?? null } : json) as StoredSource;
}

function restoredSource(stored: StoredSource): Source {
  if (!('files' in stored)) return stored;
  const { search = { nearest: true }, ...rest } = stored;
  return sourceFromJson({ ...rest, ...(search && { search }) });
}

/** The limits that the schema cannot state, for writer and reader alike. */
function checkContent(
  { source, inputLog }: Pick<Replay, 'source' | 'inputLog'>,
  file?: string,
): void {
  const typed = inputLog.inputs.reduce(
    (sum, { input }) => sum + (input.type === 'text' ? input.text.length : 0),
    0,
  );
  if (typed > MAX_JSON_BYTES) {
    refuse(file, `The replay types more than ${MAX_JSON_BYTES >> 20} MB, which is the limit.`);
  }
  const hidden =
    source && 'files' in source ? [...source.files.keys()].find(isOutOfReach) : undefined;
  if (hidden !== undefined) {
    refuse(file, `A replay cannot hold ${quote(hidden)}, which is hidden or outside its folder.`);
  }
}
