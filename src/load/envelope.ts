/**
 * The container for what Dotcade stores in a file or a link: a line that names the format and its
 * version, the length and hash of the rest as two little-endian words, and then deflated JSON.
 */

import { deflateSync, Inflate, strToU8 } from 'fflate';
import type * as z from 'zod/mini';
import { toByteString } from '../core/byte-string.ts';
import { refuse } from '../core/diagnostic.ts';
import { hashNumbers } from '../core/hash.ts';
import { LIMITS } from './limits.ts';

export interface EnvelopeFormat<T> {
  /** The first word of the file. */
  readonly tag: string;
  readonly version: number;
  /** What users call it. */
  readonly noun: string;
  readonly schema: z.ZodMiniType<T>;
}

export const MAX_JSON_BYTES = 64 * 1024 * 1024;
/** Small enough that no one piece can inflate far past the limit. */
const PIECE_BYTES = 4096;

/** Throws a LoadError for what could not be opened again. */
export function seal<T>({ tag, version, noun, schema }: EnvelopeFormat<T>, content: T): Uint8Array {
  const json = strToU8(JSON.stringify(content));
  const tooLarge = (limit: string): never =>
    refuse(undefined, `This is too large for a ${noun}, whose limit is ${limit}.`);
  if (json.length > MAX_JSON_BYTES) tooLarge(`${MAX_JSON_BYTES >> 20} MB unpacked`);
  const field = schema.safeParse(content).error?.issues[0].path.join('.');
  if (field !== undefined) refuse(undefined, `A ${noun} cannot hold this value of "${field}".`);
  const header = strToU8(`${tag} ${version}\n`);
  // The larger hash table takes 2 MB, and grading a class packs thousands of short replays.
  const body = deflateSync(json, { level: 9, mem: json.length > 2 ** 16 ? 8 : 3 });
  const bytes = new Uint8Array(header.length + 8 + body.length);
  if (bytes.length > LIMITS.fileBytes) tooLarge(`${LIMITS.fileBytes >> 20} MB`);
  const words = new DataView(bytes.buffer, header.length);
  bytes.set(header);
  words.setUint32(0, body.length, true);
  words.setUint32(4, hashNumbers(body), true);
  bytes.set(body, header.length + 8);
  return bytes;
}

/** Throws a LoadError that says what is wrong with the file. */
export function unseal<T>(format: EnvelopeFormat<T>, bytes: Uint8Array, file?: string): T {
  const { tag, version, noun, schema } = format;
  const fail = (problem: string, remedy = 'Ask for a fresh copy.'): never =>
    refuse(file, `The ${noun} ${problem}.`, remedy);

  const start = toByteString(bytes.subarray(0, 32));
  if (`${tag} ${version}\n`.startsWith(start)) fail('is cut short');
  const header = new RegExp(`^${tag} ([1-9]\\d*)\r?\n`).exec(start);
  if (!header) return refuse(file, `This is not a Dotcade ${noun}.`);
  if (Number(header[1]) > version) {
    fail(`was made by a newer Dotcade (format ${header[1]})`, 'Update Dotcade to open it.');
  }
  if (bytes.length < header[0].length + 8) fail('is cut short');
  const words = new DataView(bytes.buffer, bytes.byteOffset + header[0].length, 8);
  const body = bytes.subarray(header[0].length + 8);
  if (body.length < words.getUint32(0, true)) fail('is cut short');
  const whole = body.length === words.getUint32(0, true);
  if (!whole || hashNumbers(body) !== words.getUint32(4, true)) fail('has been altered or damaged');

  let json: string | null;
  let content: T | undefined;
  try {
    json = inflateWithin(body);
    content = json === null ? undefined : schema.parse(JSON.parse(json));
  } catch {
    return fail('has been altered or damaged');
  }
  return content ?? fail(`unpacks to more than ${MAX_JSON_BYTES >> 20} MB, which is the limit`);
}

function inflateWithin(body: Uint8Array): string | null {
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  const inflate = new Inflate((piece, last) => {
    size += piece.length;
    text += decoder.decode(piece, { stream: !last });
  });
  for (let at = 0; at < body.length && size <= MAX_JSON_BYTES; at += PIECE_BYTES) {
    inflate.push(body.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= body.length);
  }
  return size <= MAX_JSON_BYTES ? text : null;
}
