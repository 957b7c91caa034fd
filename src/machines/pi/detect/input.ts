/** What a program takes its input from: a pad, push buttons or the serial line. */
import type { Button } from '../../../core/input.ts';
import type { Detected, Detections } from '../../../core/settings.ts';
import { TYPED_KEYS } from '../../../devices/input/keyboard.ts';
import { pinName } from '../board/wiring.ts';
import {
  answeredInputs,
  type Budget,
  HEADER_PINS,
  nextPolls,
  PIN_REGISTERS,
  runWithin,
  UART_REGISTERS,
} from './answered-inputs.ts';
import { findPad } from './pad.ts';
import type { PiTrial } from './trial.ts';

const SERIAL_PINS = (1 << 14) | (1 << 15);
/** The keys of the program with which Córdoba's students work QEMU's pins, from pin 1 on. */
const CORDOBA_KEYS = ['w', 'a', 's', 'd', 'space', 'f'];
const CORDOBA_BUTTONS: readonly Button[] = ['up', 'left', 'down', 'right', 'a', 'b'];
/** Nothing shows what a push button is for, so they take these in the order that they are tested. */
const BUTTON_ORDER: readonly Button[] = [
  'up',
  'down',
  'left',
  'right',
  'a',
  'b',
  'x',
  'y',
  'start',
  'select',
];
/** A program may read its pins one at a time. */
const PIN_POLLS = 12;
const UART_POLLS = 20;
/** A game's keys may lie behind a menu and a page of help, so Enter is pressed to reach them. */
const SCREENS = 3;
const TO_NEXT_SCREEN: Budget = { seconds: 0.5, instructions: 20_000_000 };
const [LINE_FEED, RETURN] = [10, 13];

export function findInput(trial: PiTrial): Detections {
  return findPad(trial) ?? findButtons(trial) ?? (trial.pollsUart ? findSerialKeys(trial) : {});
}

function findButtons(trial: PiTrial): Detections | undefined {
  const { machine } = trial;
  const { header } = machine.board;
  const { outputPins, pullUps, watchedPins } = header.gpio;
  const inputs = HEADER_PINS.filter((pin) => !(outputPins & (1 << pin)));
  const polls = trial.pinReads > 0 ? nextPolls(machine, PIN_REGISTERS, PIN_POLLS) : [];
  const answered = answeredInputs(machine, polls, inputs, (pin) => header.invert(1 << pin));
  // A pin that is pulled up or watched has a button, even if only a later screen reads it.
  const prepared = trial.pinReads > 0 ? (pullUps & ~SERIAL_PINS) | watchedPins : watchedPins;
  const pins = [...new Set([...answered.keys(), ...inputs.filter((pin) => prepared & (1 << pin))])];

  const fitsCordoba = pins.every((pin) => CORDOBA_KEYS[pin - 1]) && pullUps === 0;
  if (fitsCordoba && trial.isCordobaTemplate) {
    const evidence = "usual for the start-up code of Córdoba's course";
    const value = CORDOBA_KEYS.map((key, index) => `${index + 1}=${key}`).join();
    const keyed = CORDOBA_KEYS.map((_, index) => index + 1);
    return { buttons: { value, evidence }, ...bind(keyed, CORDOBA_BUTTONS, evidence) };
  }
  if (pins.length === 0) return undefined;
  const isPulledUp = pins.some((pin) => pullUps & (1 << pin));
  return {
    buttons: { value: pins.join(), evidence: 'the pins that the program answers' },
    ...(isPulledUp && { pressed: { value: 'low', evidence: 'the program pulls the pins up' } }),
    ...bind(pins, pins.length === 1 ? ['a'] : BUTTON_ORDER, 'a guess, by the order of its tests'),
  };
}

function bind(pins: readonly number[], buttons: readonly Button[], evidence: string): Detections {
  const bound = buttons.slice(0, pins.length);
  return Object.fromEntries(
    bound.map((button, index): [string, Detected] => [
      button,
      { value: pinName(pins[index]), evidence },
    ]),
  );
}

function findSerialKeys({ machine }: PiTrial): Detections {
  const codes = [...TYPED_KEYS.map(({ code }) => code), RETURN];
  const type = (code: number): void => machine.board.serial.type(String.fromCharCode(code));
  const screens: Map<number, number>[] = [];
  while (screens.length < SCREENS) {
    screens.push(
      answeredInputs(machine, nextPolls(machine, UART_REGISTERS, UART_POLLS), codes, type, 1),
    );
    type(screens.some(prefersReturn) ? RETURN : LINE_FEED);
    runWithin(machine, TO_NEXT_SCREEN);
  }
  const wantsReturn = screens.some(prefersReturn);
  // One or two instructions of its own are only a step in the search for another key.
  const keys = screens.flatMap((each) =>
    [...each].flatMap(([code, count]) => (count > 2 ? code : [])),
  );
  const value = [...new Set(keys.map((code) => (code === RETURN ? LINE_FEED : code)))].join();
  return {
    ...(wantsReturn && { enter: { value: 'cr', evidence: 'the program answers that' } }),
    ...(value && { serial_keys: { value, evidence: 'the keys that the program answers' } }),
  };
}

function prefersReturn(answered: ReadonlyMap<number, number>): boolean {
  return (answered.get(RETURN) ?? 0) > (answered.get(LINE_FEED) ?? 0);
}
