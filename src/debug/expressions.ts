/** Resolves the places that a user types, such as `board+8` or `snake->body[3].x`. */
import { quote } from '../core/diagnostic.ts';
import type { Refusal } from './api.ts';
import type { Address, DataSymbol, DataType, TargetMemory } from './target.ts';
import { type Bytes, numberIn, parseInteger } from './values.ts';

export interface Located extends Address, Pick<DataSymbol, 'bytes'> {
  /** Where the text names a whole variable, or an element or member of one. */
  readonly type?: DataType;
}

/** Reads a name or an address, then any `[index]`, `.member`, `->member` and offset. */
export function resolve(memory: TargetMemory, text: string): Located | Refusal {
  const plain = text.replace(/\s/g, '').replaceAll('->', '[0].');
  const [, head = '', tail = ''] = /^([^-+[]*)(.*)$/.exec(plain) ?? [];
  // A dot may be part of a label, or come before a member.
  const whole = named(memory, head);
  const name = whole ? head : head.split('.')[0];
  let place = whole ?? named(memory, name);
  if (!place) return { problem: `${quote(head || text)} is no label, register or address.` };
  for (const [part] of (head.slice(name.length) + tail).matchAll(/.[^-+[.]*/g)) {
    const next = follow(memory, place, part);
    if (!next) return { problem: `${quote(part)} means nothing after ${quote(name)}.` };
    place = next;
  }
  return place;
}

/** Like `resolve`, for a place that must be in memory. */
export function locate(memory: TargetMemory, text: string): Located | Refusal {
  const place = resolve(memory, text);
  if ('problem' in place) return place;
  if (place.bytes) return { problem: `The compiler has kept ${quote(text.trim())} out of memory.` };
  if (memory.read(place.space, place.address) !== undefined) return place;
  return { problem: `There is no memory at ${memory.name(place)}.` };
}

export function bytesAt(memory: TargetMemory, { space, address, bytes }: Located): Bytes {
  return (offset) => (bytes ? bytes[offset] : memory.read(space, address + offset));
}

/** What a pointer points to, unless it is null or its value is not known. */
export function dereference(
  memory: TargetMemory,
  place: Located,
): Required<Omit<Located, 'bytes'>> | undefined {
  const { size = 0, pointee } = place.type ?? {};
  const value = pointee && numberIn(bytesAt(memory, place), size);
  const address = value ? memory.locate(String(value)) : undefined;
  return address && pointee && { ...address, type: pointee() };
}

/** A structure's members, with those of any anonymous structure or union in it. */
export function membersOf(type: DataType | undefined): NonNullable<DataType['members']> {
  return (type?.members ?? []).flatMap((member) =>
    member.name
      ? member
      : membersOf(member.type).map((each) => ({ ...each, offset: member.offset + each.offset })),
  );
}

export function partOf(whole: Located, offset: number, type?: DataType): Located {
  const { space, address, bytes } = whole;
  if (!bytes) return { space, address: address + offset, type };
  return { space: '', address: 0, type, bytes: offset < 0 ? [] : bytes.slice(offset) };
}

export function named(memory: TargetMemory, text: string): Located | undefined {
  const isIt = ({ name }: DataSymbol): boolean => name === text;
  const local = memory.locals().find((each) => isIt(each) && !each.scattered);
  return local ?? memory.globals.find(isIt) ?? memory.locate(text);
}

function follow(memory: TargetMemory, place: Located, part: string): Located | undefined {
  if (part.startsWith('.')) {
    const member = membersOf(place.type).find(({ name }) => name === part.slice(1));
    return member && partOf(place, member.offset, member.type);
  }
  const index = /^\[(.*)\]$/.exec(part)?.[1];
  const number = parseInteger(index ?? part);
  if (number === undefined) return undefined;
  if (index === undefined) return partOf(place, number);
  const first = place.type?.pointee ? dereference(memory, place) : place;
  const element = place.type?.element ?? first?.type;
  return first && partOf(first, number * (element?.size ?? memory.wordSize), element);
}
