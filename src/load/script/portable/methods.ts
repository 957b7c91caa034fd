/**
 * This folder replaces the parts of JavaScript that would make a cartridge run differently on
 * another computer. This file has the built-in methods whose result depends on the JavaScript
 * engine, or on the computer's language.
 */

type Method = (this: unknown, ...args: unknown[]) => unknown;
type Compare = (a: unknown, b: unknown) => number;

const LOCALE = 'en-US';

/** Which argument is the locale. Options follow it. */
const LOCALE_ARGUMENT: Readonly<Record<string, number>> = {
  localeCompare: 1,
  toLocaleString: 0,
  toLocaleDateString: 0,
  toLocaleTimeString: 0,
  toLocaleLowerCase: 0,
  toLocaleUpperCase: 0,
};

/** The bundler sends calls of these through `portableReceiver`. */
export const VARYING_METHODS = new Set(['sort', 'toSorted', ...Object.keys(LOCALE_ARGUMENT)]);

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype);
const BUILT_IN = new Set(
  [TYPED_ARRAY, ...[Array, String, Number, BigInt, Date].map(({ prototype }) => prototype)].flatMap(
    (prototype) => [...VARYING_METHODS].flatMap((name) => prototype[name] ?? []),
  ),
);

/** Returns `target`, or if its method `name` is the engine's own, an object with a portable version. */
export function portableReceiver(target: unknown, name: string): unknown {
  const method = (target as Record<string, Method> | undefined)?.[name] as Method;
  if (!BUILT_IN.has(method)) return target;
  const call = (...args: unknown[]): unknown => {
    const at = LOCALE_ARGUMENT[name];
    if (at !== undefined) return method.apply(target, withLocale(args, at));
    if (typeof args[0] !== 'function') return method.apply(target, args);
    const items = target as unknown[];
    return sort(name === 'sort' ? items : items.slice(), args[0] as Compare);
  };
  return { [name]: call };
}

function withLocale(args: unknown[], at: number): unknown[] {
  const filled = [...args];
  if (!String(args[at] ?? '')) filled[at] = LOCALE;
  filled[at + 1] = { timeZone: 'UTC', ...(args[at + 1] as object) };
  return filled;
}

/** `Intl`, with a fixed default locale and time zone. */
export function portableIntl(): object {
  const classes = Object.getOwnPropertyNames(Intl).filter((name) => /^(?!Locale)[A-Z]/.test(name));
  const make = (Real: new () => object, args: unknown[]): object =>
    Reflect.construct(Real, withLocale(args, 0));
  const handler: ProxyHandler<new () => object> = {
    construct: make,
    apply: (Real, _, args) => make(Real, args),
  };
  return Object.create(
    Intl,
    Object.fromEntries(
      classes.map((name) => [name, { value: new Proxy(Reflect.get(Intl, name), handler) }]),
    ),
  );
}

/** Engines compare in different orders, which shows in a shuffle by `() => Math.random() - 0.5`. */
function sort(items: unknown[], compare: Compare): unknown[] {
  const present = Array.from(items).filter((_, i) => i in items);
  const defined = present.filter((item) => item !== undefined);
  const sorted = mergeSort(defined, compare);
  for (let i = 0; i < items.length; i++) {
    if (i < present.length) items[i] = sorted[i];
    else delete items[i];
  }
  return items;
}

function mergeSort(items: unknown[], compare: Compare): unknown[] {
  if (items.length < 2) return items;
  const left = mergeSort(items.slice(0, items.length >> 1), compare);
  const right = mergeSort(items.slice(items.length >> 1), compare);
  let [l, r] = [0, 0];
  return items.map(() =>
    l === left.length || (r < right.length && compare(right[r], left[l]) < 0)
      ? right[r++]
      : left[l++],
  );
}
