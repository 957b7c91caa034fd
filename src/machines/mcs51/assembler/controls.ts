/** Lines that start with `$` or `#`. Most only shape a listing, and are passed over. */
import { fromByteString } from '../../../core/byte-string.ts';
import { decodeText } from '../../../core/files.ts';
import { fail, LIMITS } from './assembly.ts';
import { argumentsOf, substitute } from './macros.ts';

export class Controls {
  /** The text of each `#define`. Its letter case counts as in C, or `#define a` would replace `A`. */
  readonly #defines = new Map<string, string>();
  /** The value of each name that `$SET` gives to `$IF`, in upper case. */
  readonly #switches = new Map<string, string>();

  isDefined(name: string): boolean {
    return this.#defines.has(name);
  }

  withDefines(text: string): string {
    return this.#defines.size > 0 ? substitute(text, (name) => this.#defines.get(name)) : text;
  }

  /** For the test of a condition, which sees both kinds of name. */
  withSwitches(text: string): string {
    return substitute(
      text,
      (name) => this.#switches.get(name.toUpperCase()) ?? this.#defines.get(name),
    );
  }

  /** Follows a line if it is a control, and says whether it was. */
  follow(text: string): boolean {
    if (!/^\s*[$#]/.test(text)) return false;
    const [, word = '', rest = ''] = /^\s*[$#]\s*(\w+)\s*\(?(.*?)\)?\s*$/.exec(text) ?? [];
    const [, name, body] = /^\s*#\s*define\s+(\w+)(.*)/i.exec(text) ?? [];
    if (name) this.#define(name, body);
    else if (/^undef$/i.test(word)) this.#defines.delete(rest);
    else if (/^set$/i.test(word)) this.#setSwitches(rest, '0FFFFH');
    else if (/^reset$/i.test(word)) this.#setSwitches(rest, '0');
    else if (/^error$/i.test(word))
      fail(decodeText(fromByteString(rest.replace(/^"(.*)"$/, '$1'))));
    else if (text.trimStart().startsWith('#') && !/^(?:include|pragma|cpu|use)$/i.test(word)) {
      fail('A comment starts with ; and not with #.');
    }
    return true;
  }

  #define(name: string, body: string): void {
    if (body.startsWith('(')) fail('A #define cannot have parameters here.', 'Use MACRO and ENDM.');
    const text = this.withDefines(body.trim());
    if (text.length > LIMITS.lineLength)
      fail(`This expands to more than the limit of ${LIMITS.lineLength} characters.`);
    this.#defines.set(name, text);
  }

  #setSwitches(list: string, usual: string): void {
    for (const [name, value = usual] of argumentsOf(list).map((item) => item.split('='))) {
      this.#switches.set(name.trim().toUpperCase(), value);
    }
  }
}
