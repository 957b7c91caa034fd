import type { Command } from 'commander';
import { quote, UsageError } from '../../core/diagnostic.ts';
import type { Choices } from '../../core/settings.ts';
import { parseSeed } from '../seed.ts';

export interface StartFlags {
  readonly seed?: number;
  readonly set?: Choices;
  readonly replay?: string;
}

/** Adds the options of every command that starts a machine. */
export function machineOptions(command: Command): Command {
  return command
    .option('--seed <n>', 'fix every random number', parseSeed)
    .option('--set <name=value>', 'choose a setting; may be repeated', addChoice)
    .option('--replay <file>', "give the program this replay's settings, seed and input");
}

export function addChoice(text: string, choices: Choices = {}): Choices {
  const match = /^([^=]+)=(.*)$/s.exec(text);
  if (!match) {
    throw new UsageError(`${quote(text)} is not a setting. Use NAME=VALUE, such as level=3.`);
  }
  return { ...choices, [match[1].trim()]: match[2] };
}

export function addFile(file: string, files: readonly string[] = []): string[] {
  return [...files, file];
}

export function wholeNumber(option: string, min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new UsageError(
      `${option} cannot be ${quote(text)}. Use a whole number from ${min} to ${max}.`,
    );
  };
}
