/** The exceptions that instructions raise, in MARS's words. */
import type { MipsImage } from '../image.ts';
import type { Raised } from '../instructions/semantics.ts';
import { hex, within } from '../layout.ts';
import type { MipsException } from './exception.ts';

const ODD_REGISTERS = ['second register', 'first register', 'both registers', 'all registers'];

export function raisedException(raised: Raised, detail: number): MipsException {
  switch (raised) {
    case 'overflow':
      return { kind: raised, text: 'arithmetic overflow' };
    case 'trap':
      return { kind: raised, text: 'trap' };
    case 'break': {
      const code = detail ? `code = ${detail}` : 'no code given';
      return { kind: raised, text: `break instruction executed; ${code}.` };
    }
    case 'oddRegister':
      return { kind: raised, text: `${ODD_REGISTERS[detail]} must be even-numbered` };
    default:
      return {
        kind: raised === 'unalignedDoubleLoad' ? 'load' : 'store',
        problem: 'unaligned',
        address: detail >>> 0,
        size: 8,
        text: `address not aligned on doubleword boundary ${hex(detail)}`,
      };
  }
}

/** For an access that is unaligned, outside memory, or to a text segment that does not allow it. */
export function addressError(
  { layout, dialect }: MipsImage,
  selfModifying: boolean,
  access: { readonly kind: 'load' | 'store'; readonly address: number; readonly size: number },
): MipsException {
  const { kind, address, size } = access;
  const loading = kind === 'load';
  const error = (problem: 'unaligned' | 'outside' | 'text', words: string): MipsException => ({
    ...access,
    problem,
    text: words + hex(address),
  });
  if ((address & (size - 1)) !== 0) {
    const verb = loading && dialect.name !== 'pitt' ? 'fetch' : kind;
    return error(
      'unaligned',
      `${verb} address not aligned on ${size === 4 ? 'word' : 'halfword'} boundary `,
    );
  }
  if (within(layout.kernelText, address)) {
    const way = loading ? 'getStatement() to read from' : 'setStatement() to write to';
    return error('text', `DEVELOPER: You must use ${way} kernel text segment!`);
  }
  if (!within(layout.text, address)) return error('outside', 'address out of range ');
  if (!selfModifying) {
    return error(
      'text',
      `Cannot ${loading ? 'read directly from' : 'write directly to'} text segment!`,
    );
  }
  return error(
    'text',
    loading
      ? 'fetch address for text segment not aligned to word boundary '
      : 'store address to text segment out of range or not aligned to word boundary ',
  );
}
