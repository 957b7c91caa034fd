/**
 * This folder runs a user's own cartridge, once the command has bundled it. Its state may have any
 * shape, so `heap.ts` copies whatever it can reach. `globals.ts` and `portable` make each run
 * repeat exactly, and `watchdog.ts` stops a loop that never ends.
 */
import { type Diagnostic, LoadError } from '../../core/diagnostic.ts';
import type { Bot, Program } from '../../core/program.ts';
import { resolveSettings, type Setting, type SettingValues } from '../../core/settings.ts';
import type { Debuggable } from '../../debug/target.ts';
import * as kit from '../../kit/index.ts';
import type { Board } from '../../machines/cartridge/board/board.ts';
import { cartridgeTargets } from '../../machines/cartridge/debug.ts';
import { CartridgeProgram, type StartHooks } from '../../machines/cartridge/program.ts';
import { CartridgeGlobals } from './globals.ts';
import { type Instance, ScriptMachine } from './machine.ts';
import { PORTABLE } from './portable/setting.ts';
import { CompiledScript, type Script } from './script.ts';

/** All that a cartridge can import of Dotcade. */
export const KIT_MODULES: Readonly<Record<string, object>> = { 'dotcade/kit': kit };

type Defined = CartridgeProgram<Board, readonly Setting[]>;

/** Loads a user's bundled cartridge. Each machine runs the module afresh, so none shares state. */
export function loadScript(script: Script): Program & Debuggable {
  const compiled = new CompiledScript(script);
  const explain = (error: unknown): Diagnostic => compiled.explain(error);
  const traced = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw new LoadError([explain(error)]);
    }
  };
  const define = (globals: CartridgeGlobals): Defined => {
    const { default: defined } = compiled.run((name) => KIT_MODULES[name], globals.scope());
    if (defined instanceof CartridgeProgram) return defined;
    throw new Error(
      'This is not a cartridge.\nEnd it with: export default defineCartridge({ … });',
    );
  };

  const create = (all: SettingValues, seed: number, hooks?: StartHooks): Instance => {
    const { [PORTABLE.name]: portable, ...settings } = all;
    const globals = new CartridgeGlobals(seed, explain, portable !== false);
    const machine = define(globals).start(settings, seed, {
      connect: (board) => {
        globals.connect(board);
        hooks?.connect(board);
      },
      explain,
    });
    return { globals, machine };
  };
  const createBot = (settings: SettingValues): Bot => {
    const globals = new CartridgeGlobals(0, explain);
    const bot = traced(() => define(globals).bot?.(settings) as Bot);
    return {
      // Time must pass between looks.
      intervalMs: traced(() => Math.max(1, bot.intervalMs || 0)),
      look: (machine) => {
        globals.enter();
        return traced(() => bot.look(machine)) ?? null;
      },
    };
  };

  const start = (settings: SettingValues, seed: number, hooks?: StartHooks): ScriptMachine =>
    new ScriptMachine(() => traced(() => create(settings, seed, hooks)), script);

  const sample = traced(() => define(new CartridgeGlobals(0, explain)));
  return {
    title: sample.title,
    settings: ({ [PORTABLE.name]: portable, ...choices }) => [
      ...sample.settings(choices),
      ...resolveSettings([PORTABLE], portable === undefined ? {} : { [PORTABLE.name]: portable }),
    ],
    start,
    debugTargets: (settings, seed) => cartridgeTargets({ start }, settings, seed),
    bot: sample.bot && createBot,
  };
}
