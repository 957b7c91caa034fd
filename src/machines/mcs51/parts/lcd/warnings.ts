/** The answers to "why is it blank?": what would fail on a real module, and how to mend it. */
import type { Diagnostic } from '../../../../core/diagnostic.ts';
import { lineName, linesName } from '../../board/pins.ts';
import { hex } from '../../cpu/sfr.ts';
import type { LcdWiring } from './wiring.ts';

function codeAddress(address: number): string {
  return `code address ${hex(address, 4)}`;
}

function warning(address: number, message: string, remedy: string): Diagnostic {
  return { severity: 'warning', address, message, remedy };
}

export function neverOn({ type }: LcdWiring, at: number, part: string): Diagnostic {
  return warning(
    at,
    `The firmware draws at ${codeAddress(at)}, but never switches ${part} on. ` +
      'A real module would stay blank.',
    `Send command ${type.switchOn} at start-up, after any reset.`,
  );
}

export function notSelected(wiring: LcdWiring, at: number): Diagnostic {
  const { cs1, cs2, select } = wiring;
  return warning(
    at,
    `The write at ${codeAddress(at)} has no chip selected: CS1 (${lineName(cs1)}) and ` +
      `CS2 (${lineName(cs2)}) are both ${select === 'low' ? 'high' : 'low'}. ` +
      'A real module would ignore it.',
    `Set one or both ${select} first. If your module selects with the other level, ` +
      `change ${wiring.nameOf('select_level')}.`,
  );
}

export function resetHeld({ rst }: LcdWiring, at: number): Diagnostic {
  return warning(
    at,
    `The write at ${codeAddress(at)} comes while RST (${lineName(rst)}) holds the display in ` +
      'reset. A real module would ignore it.',
    'Set RST high before the first command.',
  );
}

export function wrongInterface({ psb, bus }: LcdWiring, at: number): Diagnostic {
  const [level, wanted] = bus === 'serial' ? ['high', 'low'] : ['low', 'high'];
  return warning(
    at,
    `The ${bus} write at ${codeAddress(at)} comes while PSB (${lineName(psb)}) is ${level}, ` +
      'which chooses the other interface. A real module would ignore it.',
    `Set PSB ${wanted} before the first command.`,
  );
}

export function lateRead({ e }: LcdWiring, at: number, isData: boolean): Diagnostic {
  return warning(
    at,
    `${isData ? 'Data' : 'The busy flag'} is read too late at ${codeAddress(at)}: ` +
      `E (${lineName(e)}) is low, so a real module has let go of the bus` +
      `${isData ? '' : ' and may seem busy for ever'}.`,
    'Raise E, read the port, and only then lower E.',
  );
}

export function lateMappedRead(_wiring: LcdWiring, at: number): Diagnostic {
  return warning(
    at,
    `P0 is read as a port at ${codeAddress(at)}, but a real module answers only during the MOVX.`,
    'Test the byte that the MOVX gives.',
  );
}

export function wrongPort({ data }: LcdWiring, at: number): Diagnostic {
  return warning(
    at,
    `The busy flag is read from P0 at ${codeAddress(at)}, but the display's data is on ` +
      `${linesName(data)}. With pull-ups on P0, a real board would wait for ever.`,
    `Read it from ${linesName(data)}.`,
  );
}

export function otherController(wiring: LcdWiring, at: number, command: number): Diagnostic {
  const sent = `Command ${hex(command, 2)} at ${codeAddress(at)}`;
  return wiring.type.name === 'ks0108'
    ? warning(
        at,
        `${sent} is for an ST7920 or a character LCD. A KS0108 ignores it.`,
        `A KS0108 starts with 0x3F and 0xC0. If your module is an ST7920, set ${wiring.nameOf('display')}=st7920.`,
      )
    : warning(
        at,
        `${sent} and the one before it are a KS0108's page and column. An ST7920 misreads them.`,
        `An ST7920 starts with 0x30 and 0x0C. If your module is a KS0108, set ${wiring.nameOf('display')}=ks0108.`,
      );
}

export function nothingSent(at: number, seconds: number): Diagnostic {
  return {
    severity: 'info',
    address: at,
    message:
      `Nothing has been drawn after ${seconds} seconds. ` +
      `The firmware is at ${codeAddress(at)}.`,
    remedy:
      'Check the wiring. It may also be waiting for a key, or for a part that is not modelled.',
  };
}
