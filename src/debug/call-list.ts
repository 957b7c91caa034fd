/** The call stack as the user sees it, with a row for each inlined call too. */
import type { Call } from './api.ts';
import type { CallStack } from './call-stack.ts';
import type { CpuContext } from './context.ts';
import type { TargetCpu } from './target.ts';

export const MAX_CALLS = 200;

/** The site of each frame whose variables can be found, innermost first. */
export function frameSites(cpu: TargetCpu): number[] {
  const sites: number[] = [];
  for (const { site } of cpu.stackFrames?.() ?? []) if (sites.push(site) > MAX_CALLS) break;
  return sites;
}

export function callsOf(
  { functions, map, target }: CpuContext,
  pc: number,
  stack: CallStack,
  frames: readonly number[],
): Call[] {
  const list = stack.list(MAX_CALLS + 1);
  const addresses = [pc, ...list.slice(0, MAX_CALLS).map(({ site }) => site)];
  const jumpedBack = (i: number): boolean => {
    const [inner, own] = [addresses[i - 1], addresses[i]].map((at) => functions.ownerOf(at));
    const callee = list[i - 1].interrupt ? undefined : target.code.at(addresses[i])?.calls;
    return inner === own && typeof callee === 'number' && callee !== own;
  };
  // The frames come from the program's own stack, which may have been overwritten.
  const mismatch = addresses.findIndex((address, i) => address !== frames[i]);
  return addresses.flatMap((address, frame) => {
    const site = map.site(address);
    const statements = target.code.statementsAt(address);
    const isInlined = statements.some(({ inlined }) => inlined);
    const scopeAt = (level: number): Pick<Call, 'scope'> =>
      mismatch < 0 || frame < mismatch ? { scope: { frame, level } } : {};
    const inlinedCalls = statements
      .slice(0, frame === 0 ? map.levelAt(address) + 1 : undefined)
      .flatMap(({ inlined: name }, level): Call | [] => {
        if (!name) return [];
        const place = { ...site, line: site.lines[level] };
        const plain = { jumpedBack: false, interrupt: false, tick: null };
        return { name, site: place, ...plain, inlined: true, ...scopeAt(level) };
      });
    const call = {
      name: functions.name(functions.ownerOf(address)),
      site: isInlined ? { ...site, line: statements[0].inlined ? null : site.lines[0] } : site,
      jumpedBack: frame > 0 && jumpedBack(frame),
      interrupt: list[frame]?.interrupt ?? false,
      tick: list[frame]?.made?.tick ?? null,
      ...scopeAt(0),
    };
    return [...inlinedCalls.reverse(), call];
  });
}
