/**
 * This folder reads DWARF 2 to 5, a file for each of its tables. This file has the tree of
 * debugging information entries in `.debug_info` (DWARF 5, sections 2 and 7.5), which most of the
 * rest start from.
 */
import { type ByteReader, damaged } from '../reader.ts';
import { AT } from './constants.ts';
import {
  type Attribute,
  FORM_IMPLICIT_CONST,
  readContribution,
  readForm,
  readVersion,
  type Sections,
  type UnitFormat,
} from './forms.ts';

export interface Unit extends UnitFormat {
  readonly sections: Sections;
  /** The entries of every unit, by offset. */
  readonly entries: ReadonlyMap<number, DebugEntry>;
  root?: DebugEntry;
}

interface Abbreviation {
  readonly tag: number;
  readonly hasChildren: boolean;
  readonly fields: readonly { name: number; form: number; implicit?: Attribute }[];
}

const MAX_DEPTH = 200;
const MAX_ORIGINS = 8;
const MAX_VALUES = 4_000_000;
const [UT_COMPILE, UT_PARTIAL] = [1, 3];

export class DebugEntry {
  readonly unit: Unit;
  readonly tag: number;
  readonly own = new Map<number, Attribute>();
  readonly children: DebugEntry[] = [];

  constructor(unit: Unit, tag: number) {
    this.unit = unit;
    this.tag = tag;
  }

  get name(): string | undefined {
    return this.string(AT.name);
  }

  /** The entry that has an attribute: this one, or the declaration that it is an instance of. */
  holder(name: number): DebugEntry | undefined {
    let entry: DebugEntry | undefined = this;
    for (let i = 0; entry && i < MAX_ORIGINS; i++) {
      if (entry.own.has(name)) return entry;
      entry = entry.#follow(entry.own.get(AT.abstractOrigin) ?? entry.own.get(AT.specification));
    }
    return undefined;
  }

  get(name: number): Attribute | undefined {
    return this.holder(name)?.own.get(name);
  }

  number(name: number): number | undefined {
    const attribute = this.get(name);
    const isNumber = attribute?.kind === 'constant' || attribute?.kind === 'offset';
    return isNumber ? Number(attribute.value) : undefined;
  }

  address(name: number): number | undefined {
    const attribute = this.own.get(name);
    if (attribute?.kind === 'addressIndex') return indexedAddress(this.unit, attribute.value);
    return attribute?.kind === 'address' ? attribute.value : undefined;
  }

  string(name: number): string | undefined {
    const holder = this.holder(name);
    const attribute = holder?.own.get(name);
    if (attribute?.kind === 'string') return attribute.value;
    if (!holder || attribute?.kind !== 'stringIndex') return undefined;
    const { sections, offsetSize, root } = holder.unit;
    const slot = (root?.number(AT.strOffsetsBase) ?? 0) + attribute.value * offsetSize;
    return sections('str', sections('str_offsets', slot).uint(offsetSize)).string();
  }

  reference(name: number): DebugEntry | undefined {
    return this.#follow(this.get(name));
  }

  #follow(attribute: Attribute | undefined): DebugEntry | undefined {
    return attribute?.kind === 'reference' ? this.unit.entries.get(attribute.value) : undefined;
  }
}

export function indexedAddress({ sections, root, addressSize }: Unit, index: number): number {
  return sections('addr', (root?.number(AT.addrBase) ?? 0) + index * addressSize).uint(addressSize);
}

/** Returns the root of each compilation unit. */
export function readUnits(sections: Sections): DebugEntry[] {
  const roots: DebugEntry[] = [];
  const entries = new Map<number, DebugEntry>();
  // One byte can stand for any number of values, so a file's size does not bound the work.
  let values = 0;
  const spend = (count: number): void => {
    values += count + 1;
    if (values > MAX_VALUES) throw damaged('its debug information is far too large');
  };

  for (const info = sections('info'); !info.done; ) {
    const start = info.offset;
    const { body, offsetSize } = readContribution(info);
    if (body.done) continue;
    const version = readVersion(body);
    const [type, early] = version === 5 ? [body.u8(), body.u8()] : [UT_COMPILE];
    if (type !== UT_COMPILE && type !== UT_PARTIAL) continue;
    const abbreviations = readAbbreviations(sections('abbrev', body.uint(offsetSize)), spend);
    const unit: Unit = { version, offsetSize, addressSize: early ?? body.u8(), sections, entries };
    if (unit.addressSize !== 4 && unit.addressSize !== 8) throw damaged(`${info.name} is garbled`);

    for (const parents: DebugEntry[] = []; !body.done; ) {
      const [offset, code] = [body.offset, body.uleb()];
      if (code === 0) {
        parents.pop();
        continue;
      }
      const abbreviation = abbreviations.get(code);
      if (!abbreviation || parents.length > MAX_DEPTH) throw damaged(`${info.name} is garbled`);
      spend(abbreviation.fields.length);
      const entry = new DebugEntry(unit, abbreviation.tag);
      for (const { name, form, implicit } of abbreviation.fields) {
        entry.own.set(name, implicit ?? readForm(body, form, unit, sections, start));
      }
      entries.set(offset, entry);
      unit.root ??= entry;
      parents.at(-1)?.children.push(entry);
      if (abbreviation.hasChildren) parents.push(entry);
    }
    if (unit.root) roots.push(unit.root);
  }
  return roots;
}

function readAbbreviations(
  table: ByteReader,
  spend: (count: number) => void,
): Map<number, Abbreviation> {
  const abbreviations = new Map<number, Abbreviation>();
  for (let code = table.uleb(); code !== 0; code = table.done ? 0 : table.uleb()) {
    const [tag, hasChildren] = [table.uleb(), table.u8() !== 0];
    const fields = [];
    for (;;) {
      const [name, form] = [table.uleb(), table.uleb()];
      if (name === 0 && form === 0) break;
      const implicit: Attribute | undefined =
        form === FORM_IMPLICIT_CONST ? { kind: 'constant', value: table.bigLeb(true) } : undefined;
      fields.push({ name, form, implicit });
    }
    spend(fields.length);
    abbreviations.set(code, { tag, hasChildren, fields });
  }
  return abbreviations;
}
