/** Breakpoints and watchpoints, on any machine of the program and in either direction. */
import type { Cell, Refusal, Stop, Watchpoint } from './api.ts';
import { bytesAt, locate } from './expressions.ts';
import { combineUnwatches } from './run.ts';
import type { DataType, TargetCpu, TargetMemory, Unwatch } from './target.ts';
import { type Bytes, showValue } from './values.ts';

const MAX_WATCHED_BYTES = 2 ** 22;
const BYTE: DataType = { name: '', size: 1, format: 'unsigned' };

/** A reason to stop just before the instruction that starts on a tick. */
export interface Hit extends Stop {
  readonly tick: number;
}

export interface MemoryWatch extends Cell {
  readonly name: string;
  readonly on: Watchpoint['on'];
  /** It decides how a change is shown. */
  readonly type: DataType;
}

export interface StopConditions {
  readonly breakpoints: ReadonlySet<number>;
  readonly watches: readonly MemoryWatch[];
}

export function watchOf(
  memory: TargetMemory,
  { at, bytes, on }: Watchpoint,
): MemoryWatch | Refusal {
  const place = locate(memory, at);
  if ('problem' in place) return place;
  const { space, address, type } = place;
  const size = bytes ?? type?.size ?? memory.wordSize;
  if (!Number.isInteger(size) || size < 1 || size > MAX_WATCHED_BYTES) {
    return { problem: `A watchpoint covers from 1 to ${MAX_WATCHED_BYTES} bytes.` };
  }
  const whole: DataType = type?.size ? type : { name: '', size: memory.wordSize, format: 'signed' };
  const fits = partAt(whole, 0).type.size <= size;
  return { name: at.trim(), space, address, size, on, type: fits ? whole : BYTE };
}

/**
 * The element or member of a watched variable that holds a byte, and its name's suffix, such as
 * `[2].x`.
 */
function partAt(
  whole: DataType,
  offset: number,
): { start: number; type: DataType; suffix: string } {
  let [type, start, path] = [whole, offset - (offset % whole.size), ''];
  let isInMember = false;
  for (const outside = start; ; ) {
    const { element, members } = type;
    const member = members?.find((each) => offset - start < each.offset + each.type.size);
    if (member && start + member.offset <= offset) {
      [type, start, isInMember] = [member.type, start + member.offset, true];
      path += member.name && `.${member.name}`;
    } else if (element?.size) {
      const index = Math.floor((offset - start) / element.size);
      [type, start, path] = [element, start + index * element.size, `${path}[${index}]`];
    } else {
      return { start, type, suffix: isInMember && outside === 0 ? path : start ? `+${start}` : '' };
    }
  }
}

/** Sets breakpoints and watchpoints on a CPU. The handler returns true to pause the run. */
export function watchStops(
  cpu: TargetCpu,
  conditions: StopConditions,
  handler: (hit: Hit) => unknown,
): Unwatch {
  const { breakpoints, watches } = conditions;
  const reach = (_address: number, tick: number): unknown =>
    handler({ tick, reason: 'breakpoint', message: 'Stopped at a breakpoint.' });
  return combineUnwatches(
    breakpoints.size > 0 ? cpu.watchCode(reach, breakpoints) : undefined,
    cpu.watchProblems?.((message, tick) => handler({ tick, reason: 'fault', message })),
    ...watches.map((watch) => setWatch(cpu, watch, handler)),
  );
}

function setWatch(cpu: TargetCpu, watch: MemoryWatch, handler: (hit: Hit) => unknown): Unwatch {
  const { on, size } = watch;
  const now = bytesAt(cpu.memory, watch);
  const before = Uint8Array.from({ length: on === 'change' ? size : 0 }, (_, i) => now(i) ?? 0);

  return cpu.watchMemory(watch, on === 'read' ? 'read' : 'write', (address, length, tick) => {
    let offset = Math.max(0, address - watch.address);
    const end = Math.min(size, address + length - watch.address);
    if (on === 'change') {
      while (offset < end && before[offset] === now(offset)) offset++;
      if (offset === end) return false;
    }
    const { start, type, suffix } = partAt(watch.type, offset);
    const name = watch.name + suffix;
    const show = (bytes: Bytes): string => showValue(type, (i) => bytes(start + i));
    const words = {
      change: () => `changes ${name} from ${show((i) => before[i])} to ${show(now)}`,
      write: () => `writes ${show(now)} to ${name}`,
      read: () => `reads ${name}`,
    };
    const message = `This instruction ${words[on]()}.`;
    // A wide store is reported a word at a time, and is one change.
    const reported = Math.min(size, Math.max(end, start + Math.min(type.size, 8)));
    for (let i = offset; i < reported; i++) before[i] = now(i) ?? 0;
    return handler({ tick, reason: 'watchpoint', message });
  });
}
