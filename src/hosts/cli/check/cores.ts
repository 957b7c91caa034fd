import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';

const MB = 1024 * 1024;
/** What the command and each worker may need. Two workers fit in 768 MB. */
const MEMORY = { command: 160 * MB, worker: 300 * MB };

/** How many workers this process can keep busy, within a container's share of CPU and memory. */
export function usableCores(): number {
  const memory = Math.min(process.constrainedMemory() || Infinity, totalmem());
  const room = Math.floor((memory - MEMORY.command) / MEMORY.worker);
  return Math.max(1, Math.min(availableParallelism(), Math.ceil(cpuQuota(readText)), room));
}

/** The cores that Linux's control groups allow, which Node 20 does not count. */
export function cpuQuota(read: (file: string) => string): number {
  const group = /^0::(.*)$/m.exec(read('/proc/self/cgroup'))?.[1] ?? '';
  const parts = group.split('/').filter(Boolean);
  const limits = [
    // A limit on any group above this one binds it too.
    ...[...parts, ''].map((_, i) =>
      read(['/sys/fs/cgroup', ...parts.slice(0, i), 'cpu.max'].join('/')),
    ),
    ['quota', 'period'].map((name) => read(`/sys/fs/cgroup/cpu/cpu.cfs_${name}_us`)).join(' '),
  ];
  const shares = limits.map((text) => {
    const [quota, period] = text.trim().split(/\s+/).map(Number);
    return quota > 0 && period > 0 ? quota / period : Infinity;
  });
  return Math.min(...shares);
}

function readText(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
