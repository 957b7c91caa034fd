/**
 * A cartridge's watchdog counts steps, so a loop around a slow built-in call takes minutes to reach
 * its limit. The command gives up sooner. It exits, so no machine's result depends on the clock.
 */
import { formatDiagnostic } from '../../core/diagnostic.ts';
import { loopObserver } from '../../load/script/watchdog.ts';
import { EXIT, say } from './exit.ts';

/** The limit is in processor time, which stands still at a breakpoint and while the computer sleeps. */
const MAX_PASS_SECONDS = 10;
const POLL_MS = 100;

export function exitOnStuckCartridge(): void {
  let polledAt = 0;
  let current = { pass: -1, began: 0 };
  loopObserver.notify = (pass, explain) => {
    if (performance.now() - polledAt < POLL_MS) return;
    polledAt = performance.now();
    const { user, system } = process.cpuUsage();
    const seconds = (user + system) / 1e6;
    if (pass !== current.pass) current = { pass, began: seconds };
    if (seconds - current.began < MAX_PASS_SECONDS) return;
    const diagnostic = explain(
      `The game has not answered for ${MAX_PASS_SECONDS} s, and is in this loop.\nCheck that it ends, and so does any loop around it.`,
    );
    // The terminal's own listener comes first, and leaves the game's screen.
    process.on('exit', () => say(formatDiagnostic(diagnostic)));
    process.exit(EXIT.limit);
  };
}
