import { ticksToMs } from '../core/machine.ts';
import type { DebugView, LcdTransfer, ProgramOutline, TransferFilter } from './api.ts';
import { callsOf, frameSites, MAX_CALLS } from './call-list.ts';
import type { DebugContext } from './context.ts';
import { type Task, withWatch } from './run.ts';
import type { BusEvent, TargetDisplay } from './target.ts';
import { variables } from './variables.ts';

const MAX_TRANSFERS = 5000;

/** Describes the machine that the user sees, marking what has changed since the last view. */
export class Viewer {
  readonly #context: DebugContext;
  /** The text of each register and variable, at the last moment looked at and the one before. */
  #seen = new Map<string, string>();
  #before = new Map<string, string>();
  #seenAt = -1;

  constructor(context: DebugContext) {
    this.#context = context;
  }

  outline(): ProgramOutline {
    const { cpu, display } = this.#context.live.target;
    return {
      hasCpu: cpu !== null,
      hasLcd: display?.takesCommands ?? false,
      language: cpu?.code.language,
      sources: cpu?.code.sources ?? new Map(),
      note: cpu?.code.note,
      wordSize: cpu?.memory.wordSize,
      labels: cpu?.memory.globals.map(({ name }) => name) ?? [],
      regions: cpu?.memory.regions ?? [],
    };
  }

  /** The view is of the moment at which this starts, even if the machine plays on meanwhile. */
  *view(): Task<DebugView> {
    const { live, control, cpu } = this.#context;
    const { machine, moment } = live;
    if (moment.tick !== this.#seenAt) [this.#before, this.#seen] = [this.#seen, new Map()];
    this.#seenAt = moment.tick;
    const hasEnded = machine.status === 'ended';
    const state = {
      tick: moment.tick,
      timeMs: ticksToMs(machine, moment.tick),
      instructions: machine.instructions,
      stop: control.stop,
      site: cpu?.map.site(cpu.target.pc) ?? null,
      registers: (cpu?.target.registers() ?? []).map((each) => this.#mark(each, each.hex, 'cpu')),
      variables: (cpu ? variables(cpu.target.memory) : []).map((each) =>
        this.#mark(each, each.text, `${each.local} ${each.type} ${each.cell?.address}`),
      ),
    };
    if (!cpu || !state.site) return { ...state, calls: [], callsCut: false };
    const frames = frameSites(cpu.target);
    // After an exit the PC is past the program, so its last instruction is shown.
    const last = hasEnded
      ? (yield* cpu.callHistory.recentInstructions(moment)).steps.at(-1)
      : undefined;
    const site = last ? cpu.map.site(last.address) : state.site;
    const stack = yield* cpu.callHistory.stackAt(last ?? moment);
    const callsCut = !stack.whole || stack.list(MAX_CALLS + 1).length > MAX_CALLS;
    return { ...state, site, calls: callsOf(cpu, site.address, stack, frames), callsCut };
  }

  *lcdLog(before: number, after: number, filter: TransferFilter): Task<LcdTransfer[]> {
    const { live, history, cpu } = this.#context;
    const { machine, timeline } = live;
    const now = timeline.position;
    if (!live.target.display?.takesCommands) return [];
    const words = filter.words?.trim().toLowerCase() ?? '';
    const passes = ({ kind, text }: BusEvent): boolean =>
      (!filter.onlyCommands || kind === 'command' || kind === 'reset') &&
      text.toLowerCase().includes(words);
    const count = Math.min(before, MAX_TRANSFERS);
    const recent = yield* history.findLast<BusEvent>(now, {
      count,
      watch: ({ display }, found) =>
        (display as TargetDisplay).watch({ transferred: (event) => passes(event) && found(event) }),
    });
    const missing = count - recent.length;
    const prelude =
      missing > 0 ? (live.target.display.prelude?.().filter(passes).slice(-missing) ?? []) : [];
    const earlier = [...prelude, ...recent];
    const later: BusEvent[] = [];
    const wanted = Math.min(after, MAX_TRANSFERS);
    const end = Math.min(timeline.end, now + machine.ticksPerSecond);
    if (wanted > 0 && end > now) {
      yield* history.withReplica(function* (replica) {
        yield* replica.seek(now);
        const transferred = (event: BusEvent): unknown =>
          passes(event) && later.push(event) >= wanted && replica.interrupt();
        yield* withWatch(
          (replica.target.display as TargetDisplay).watch({ transferred }),
          replica.runTo(end),
        );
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
