/** The answers to "why is it blank?": what would fail on a real module, and how to mend it. */
import { lineName, linesName, NONE } from '../../board/pins.ts';
import type { Warning } from '../../board/warnings.ts';
import { hex } from '../../cpu/sfr.ts';
import type { GraphicsMemory, StartUpStep } from './controllers/type.ts';
import type { LcdWiring } from './wiring.ts';

function warning(message: string, remedy: string): Warning {
  return { message, remedy };
}

export function neverOn({ type }: LcdWiring, part: string): Warning {
  return warning(
    `The firmware draws here, but never switches ${part} on. A real module would stay blank.`,
    `Send command ${type.switchOn} at start-up, after any reset.`,
  );
}

export function notSelected(wiring: LcdWiring): Warning {
  const { cs1, cs2, select } = wiring;
  return warning(
    `A write has no chip selected: CS1 (${lineName(cs1)}) and ` +
      `CS2 (${lineName(cs2)}) are both ${select === 'low' ? 'high' : 'low'}. ` +
      'A real module would ignore it.',
    `Set one or both ${select} first. If your module selects with the other level, ` +
      `change ${wiring.nameOf('select_level')}.`,
  );
}

export function resetHeld({ rst }: LcdWiring): Warning {
  return warning(
    `A write comes while RST (${lineName(rst)}) holds the display in ` +
      'reset. A real module would ignore it.',
    'Set RST high before the first command.',
  );
}

export function wrongInterface({ psb, bus }: LcdWiring): Warning {
  const [level, wanted] = bus === 'serial' ? ['high', 'low'] : ['low', 'high'];
  return warning(
    `A ${bus} write comes while PSB (${lineName(psb)}) is ${level}, ` +
      'which chooses the other interface. A real module would ignore it.',
    `Set PSB ${wanted} before the first command.`,
  );
}

export function lateRead({ e }: LcdWiring, isData: boolean): Warning {
  return warning(
    `${isData ? 'Data' : 'The busy flag'} is read too late: ` +
      `E (${lineName(e)}) is low, so a real module has let go of the bus` +
      `${isData ? '' : ' and may seem busy for ever'}.`,
    'Raise E, read the port, and only then lower E.',
  );
}

export function lateMappedRead(): Warning {
  return warning(
    'P0 is read as a port, but a real module answers only during the MOVX.',
    'Test the byte that the MOVX gives.',
  );
}

export function wrongPort({ data }: LcdWiring): Warning {
  return warning(
    `The busy flag is read from P0, but the display's data is on ` +
      `${linesName(data)}. With pull-ups on P0, a real board would wait for ever.`,
    `Read it from ${linesName(data)}.`,
  );
}

export function otherController(wiring: LcdWiring, command: number): Warning {
  const sent = `Command ${hex(command, 2)}`;
  return wiring.type.name === 'ks0108'
    ? warning(
        `${sent} is for an ST7920 or a character LCD. A KS0108 ignores it.`,
        `A KS0108 starts with 0x3F and 0xC0. If your module is an ST7920, set ${wiring.nameOf('display')}=st7920.`,
      )
    : warning(
        `${sent} and the one before it are a KS0108's page and column. An ST7920 misreads them.`,
        `An ST7920 starts with 0x30 and 0x0C. If your module is a KS0108, set ${wiring.nameOf('display')}=ks0108.`,
      );
}

export function nothingSent(seconds: number): Warning {
  return {
    severity: 'info',
    message: `Nothing has been drawn after ${seconds} seconds. The firmware is here.`,
    remedy:
      'Check the wiring. It may also be waiting for a key, or for a part that is not modelled.',
  };
}

/** Firmware may mean to switch off a picture that has been seen. */
export function switchedOff({ type }: LcdWiring, part: string, wasSeen: boolean): Warning {
  return {
    ...(wasSeen && { severity: 'info' }),
    message: `The firmware switches ${part} off again here, so it is blank.`,
    remedy: `If that is not meant, take this out, or send command ${type.switchOn} after it.`,
  };
}

export function stepMissed({ without, remedy }: StartUpStep): Warning {
  return warning(`The firmware draws here, but ${without}.`, remedy);
}

export function halvesAlike({ cs1, cs2, nameOf }: LcdWiring): Warning {
  const isWired = cs1 !== NONE && cs2 !== NONE;
  const selects = isWired ? `CS1 (${lineName(cs1)}) and CS2 (${lineName(cs2)})` : 'CS1 and CS2';
  return warning(
    `${selects} are left idle, so both halves show the same picture. ` +
      'A real module would do that too, or stay blank.',
    `Select one half before each write. If the firmware does, set ${nameOf('cs1')} and ${nameOf('cs2')} to its pins.`,
  );
}

export function wrongAddress({ type }: LcdWiring, sent: number): Warning {
  const isUnshifted = sent < 0x80;
  const needed = hex(isUnshifted ? sent << 1 : sent >> 1, 2);
  return warning(
    `I2C address ${hex(sent, 2)} is on the wire, where the ${type.name.toUpperCase()} needs ${needed}. ` +
      'It does not answer, and stays blank.',
    `Send ${needed}. That is the seven-bit address, shifted left ${isUnshifted ? 'by one' : 'only once'}.`,
  );
}

export function neverCleared(share: number, { isOverText }: GraphicsMemory): Warning {
  return warning(
    `This shows the graphics, but ${Math.round(100 * share)}% of their memory is never written. ` +
      'A real module would show noise there.',
    `Write 0 to all of it at start-up. ${isOverText ? 'Command 0x01 clears only the text' : 'A reset does not clear it'}.`,
  );
}
