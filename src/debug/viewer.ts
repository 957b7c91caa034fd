import { ticksToMs } from '../core/machine.ts';
import type { Call, Outline, Transfer, TransferFilter, View } from './api.ts';
import type { CallStack } from './calls.ts';
import { variables } from './memory.ts';
import type { BusEvent, Display } from './probe.ts';
import { type Task, watching } from './run.ts';
import type { CpuTools, Tools } from './tools.ts';

const MAX_CALLS = 200;
const MAX_TRANSFERS = 5000;

/** Says how the machine on show stands, and what has changed since it was last looked at. */
export class Viewer {
  readonly #tools: Tools;
  /** The text of each register and variable, at the last moment looked at and the one before. */
  #seen = new Map<string, string>();
  #before = new Map<string, string>();
  #seenAt = -1;

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  outline(): Outline {
    const { cpu, display } = this.#tools.live.probe;
    return {
      hasCpu: cpu !== null,
      hasLcd: display?.takesCommands ?? false,
      sources: cpu?.code.sources ?? new Map(),
      labels: cpu?.memory.globals.map(({ name }) => name) ?? [],
      regions: cpu?.memory.regions ?? [],
    };
  }

  /** It is of the moment at which it starts, even if the machine plays on meanwhile. */
  *view(): Task<View> {
    const { live, control, cpu } = this.#tools;
    const { machine, moment } = live;
    if (moment.tick !== this.#seenAt) [this.#before, this.#seen] = [this.#seen, new Map()];
    this.#seenAt = moment.tick;
    const hasEnded = machine.status === 'ended';
    const state = {
      tick: moment.tick,
      timeMs: ticksToMs(machine, moment.tick),
      instructions: machine.instructions,
      stop: control.stop,
      site: cpu?.map.site(cpu.probe.pc) ?? null,
      registers: (cpu?.probe.registers() ?? []).map((each) => this.#mark(each, each.hex, 'cpu')),
      variables: (cpu ? variables(cpu.probe.memory) : []).map((each) =>
        this.#mark(each, each.text, `${each.local} ${each.type} ${each.cell?.address}`),
      ),
    };
    if (!cpu || !state.site) return { ...state, calls: [], callsCut: false };
    // What follows a program's exit is no part of it, so it is shown on its last instruction.
    const last = hasEnded ? (yield* cpu.recall.trail(moment)).steps.at(-1) : undefined;
    const site = last ? cpu.map.site(last.address) : state.site;
    const stack = yield* cpu.recall.stackAt(last ?? moment);
    const callsCut = !stack.whole || stack.list(MAX_CALLS + 1).length > MAX_CALLS;
    return { ...state, site, calls: callsOf(cpu, site.address, stack), callsCut };
  }

  *lcdLog(before: number, after: number, filter: TransferFilter): Task<Transfer[]> {
    const { live, past, cpu } = this.#tools;
    const { machine, timeline } = live;
    const now = timeline.position;
    if (!live.probe.display?.takesCommands) return [];
    const words = filter.words?.trim().toLowerCase() ?? '';
    const passes = ({ kind, text }: BusEvent): boolean =>
      (!filter.onlyCommands || kind === 'command' || kind === 'reset') &&
      text.toLowerCase().includes(words);
    const count = Math.min(before, MAX_TRANSFERS);
    const recent = yield* past.findLast<BusEvent>(now, {
      count,
      watch: ({ display }, found) =>
        (display as Display).watch({ transferred: (event) => passes(event) && found(event) }),
    });
    const missing = count - recent.length;
    const prelude =
      missing > 0 ? (live.probe.display.prelude?.().filter(passes).slice(-missing) ?? []) : [];
    const earlier = [...prelude, ...recent];
    const later: BusEvent[] = [];
    const wanted = Math.min(after, MAX_TRANSFERS);
    const end = Math.min(timeline.end, now + machine.ticksPerSecond);
    if (wanted > 0 && end > now) {
      yield* past.visit(function* (scout) {
        yield* scout.seek(now);
        const transferred = (event: BusEvent): unknown =>
          passes(event) && later.push(event) >= wanted && scout.hold();
        yield* watching((scout.probe.display as Display).watch({ transferred }), scout.on(end));
      });
    }
    return [...earlier, ...later.slice(0, wanted)].map(({ address, ...event }, i) => ({
      ...event,
      timeMs: ticksToMs(machine, event.tick),
      site: cpu && address !== null ? cpu.map.site(address) : null,
      ahead: i >= earlier.length,
    }));
  }

  #mark<Each extends { readonly name: string }>(
    each: Each,
    value: string,
    kind: string,
  ): Each & { changed: boolean } {
    const key = `${kind} ${each.name}`;
    this.#seen.set(key, value);
    return { ...each, changed: (this.#before.get(key) ?? value) !== value };
  }
}

function callsOf({ functions, map, probe }: CpuTools, pc: number, stack: CallStack): Call[] {
  const list = stack.list(MAX_CALLS + 1);
  const addresses = [pc, ...list.slice(0, MAX_CALLS).map(({ site }) => site)];
  const jumpedBack = (i: number): boolean => {
    const [inner, own] = [addresses[i - 1], addresses[i]].map((at) => functions.ownerOf(at));
    const callee = list[i - 1].interrupt ? undefined : probe.code.at(addresses[i])?.calls;
    return inner === own && typeof callee === 'number' && callee !== own;
  };
  return addresses.map((address, i) => ({
    name: functions.name(functions.ownerOf(address)),
    site: map.site(address),
    jumpedBack: i > 0 && jumpedBack(i),
    interrupt: list[i]?.interrupt ?? false,
    tick: list[i]?.made?.tick ?? null,
  }));
}
