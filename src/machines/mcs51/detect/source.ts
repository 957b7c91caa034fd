/** Finds the source that belongs to a HEX file, and what it says about the board. */
import { LoadError } from '../../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../../core/files.ts';
import { bitOf, maskOf } from '../board/pins.ts';
import type { Activity } from './activity.ts';
import { readPins } from './code-scan.ts';
import { type Declaration, readDeclarations, type SourceFile } from './declarations.ts';
import { strobeOf } from './lcd/candidate.ts';

export interface SourceHints {
  /** The files that are taken to be this firmware's. */
  readonly files: readonly SourceFile[];
  /** By the name of a setting. */
  readonly roles: ReadonlyMap<
    string,
    { readonly pins: readonly number[]; readonly evidence: string }
  >;
  /** What each pin is called, by its mask. */
  readonly names: ReadonlyMap<number, string>;
}

export const HEX_FILE = /\.(?:hex|ihx)$/i;
const SOURCE_FILE = /\.(?:c|h|asm|a51|inc)$/i;
const MAX_FILES = 120;
const MAX_FILE_BYTES = 300_000;
/** A name such as RST counts as the display's only this near to its strobe's or clock's. */
const NEAR_LINES = 12;

const folderPart = (path: string): string => path.replace(/[^/]*$/, '');
const namePart = (path: string): string => path.slice(folderPart(path).length).toLowerCase();
const stem = (path: string): string => namePart(path).replace(/\.[^.]*$/, '');

/**
 * A HEX file may lie among anything, so a file counts only if its pins are those that the firmware
 * was seen to use.
 */
export function readSource(folder: Folder, hexPath: string, activity: Activity): SourceHints {
  const nearby = nearbyFiles(folder, hexPath);
  const all = readDeclarations(nearby);
  const { lcds, scan, driven } = activity;
  const candidate = lcds.at(0);
  const strobe = candidate && strobeOf(candidate);
  const anchors = all.filter(
    ({ role, pins }) =>
      (role === 'e' || role === 'scl' || (role === 'rw' && candidate?.bus === '8080')) &&
      (candidate ? pins[0] === strobe : role === 'e' && driven & bitOf(pins[0])),
  );
  const used = readPins(scan) | scan.interrupts;
  const anchor = anchors.at(0);
  const hasLeds = Object.values(activity.leds ?? {}).some(Boolean);
  const isOwn = ({ path }: SourceFile): boolean => {
    if (path === anchor?.path) return true;
    const declared = all.filter((each) => each.path === path);
    // LEDs have no strobe to know their source by, so most of its pins must be in use.
    const inUse = declared.filter(({ pins }) => maskOf(pins) & (used | scan.outputs | driven));
    if (hasLeds && inUse.length > 1 && inUse.length > 0.6 * declared.length) return true;
    // Another program, or another version of this one.
    if (declared.some(({ role }) => role === 'e'))
      return stem(path) === stem(hexPath) && !candidate;
    const agreeing = declared.filter(({ pins }) => maskOf(pins) & (used | scan.outputs));
    const agrees = anchor !== undefined && agreeing.length > declared.length / 2;
    return agrees || stem(path) === stem(hexPath);
  };
  const own = nearby.filter(isOwn);
  const included = own.flatMap(({ text }) =>
    [...text.matchAll(/^[ \t]*[#$]include[ \t]*["<(]([^">)\r\n]+)/gim)].map(([, name]) =>
      nearby.find(({ path }) => namePart(path) === namePart(name.replace(/\\/g, '/'))),
    ),
  );
  const files = nearby.filter((file) => own.includes(file) || included.includes(file));
  const declarations = all.filter(({ path }) => files.some((file) => file.path === path));
  return { files, ...meanings(declarations, anchor) };
}

function meanings(
  declarations: readonly Declaration[],
  anchor: Declaration | undefined,
): Pick<SourceHints, 'roles' | 'names'> {
  const distance = ({ path, line }: Declaration): number =>
    path === anchor?.path ? Math.abs(line - anchor.line) : Number.MAX_SAFE_INTEGER;
  const roles = new Map<string, { pins: readonly number[]; evidence: string }>();
  const names = new Map<number, string>();
  for (const declaration of declarations.toSorted((a, b) => distance(a) - distance(b))) {
    const { path, line, name, pins, role } = declaration;
    if (!names.has(maskOf(pins))) names.set(maskOf(pins), name);
    if (!role || roles.has(role)) continue;
    if (role === 'rst' && !isDisplayReset(declaration, distance(declaration), declarations))
      continue;
    roles.set(role, { pins, evidence: `from ${name} on line ${line} of ${path}` });
  }
  return { roles, names };
}

/** A DS1302 clock has a RST too, declared beside its IO or SCLK. */
function isDisplayReset(rst: Declaration, distance: number, all: readonly Declaration[]): boolean {
  if (/lcd|oled|12864/i.test(rst.name)) return true;
  const isClocks = ({ path, line, name }: Declaration): boolean =>
    path === rst.path &&
    Math.abs(line - rst.line) < Math.min(distance, 3) &&
    /^(?:io|dio|sda|clk|sclk|sck)$/i.test(name);
  return distance <= NEAR_LINES && !all.some(isClocks);
}

/** Nearest first, leaving out what belongs to another HEX file. */
function nearbyFiles(folder: Folder, hexPath: string): SourceFile[] {
  const others = folder.paths().filter((path) => HEX_FILE.test(path) && path !== hexPath);
  const foreignStems = new Set(others.map(stem).filter((each) => each !== stem(hexPath)));
  const foreignFolders = others.map(folderPart).filter((each) => !hexPath.startsWith(each));
  const parts = folderPart(hexPath).split('/');
  const steps = (path: string): number => {
    const own = folderPart(path).split('/');
    const shared = parts.findIndex((part, i) => part === '' || part !== own[i]);
    return parts.length + own.length - 2 * shared - Number(stem(path) === stem(hexPath)) / 2;
  };
  return folder
    .paths()
    .filter((path) => SOURCE_FILE.test(path) && !foreignStems.has(stem(path)))
    .filter((path) => !foreignFolders.some((each) => path.startsWith(each)))
    .toSorted((a, b) => steps(a) - steps(b) || (a < b ? -1 : 1))
    .slice(0, MAX_FILES)
    .flatMap((path) => {
      const bytes = readIfAllowed(folder, path);
      const text = bytes && bytes.length <= MAX_FILE_BYTES ? decodeText(bytes) : '';
      return text === '' || text.includes('; File Created by SDCC') ? [] : [{ path, text }];
    });
}

/** Source is only a help, so a neighbour that is too large must not stop the firmware loading. */
function readIfAllowed(folder: Folder, path: string): Uint8Array | undefined {
  try {
    return folder.read(path);
  } catch (error) {
    if (error instanceof LoadError) return undefined;
    throw error;
  }
}
