import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInPty, ENTER, LEFT, playInPty } from '../terminal/pty.ts';

const STARTER = readFileSync('starters/game/game.ts', 'utf8');

describeInPty('cartridges at 80x24', () => {
  test('Blocks', async () => {
    const pty = await playInPty(['blocks', '--seed', '1']);
    await pty.sees('PRESS START');
    await pty.pass(20);
    await pty.pass(100, ENTER);
    await pty.pass(100, `${LEFT.repeat(5)} `);
    await pty.sees(/SCORE +1\b/);
    expect(pty.text()).toContain('┃[]');
    await pty.pass(100, ' '.repeat(20));
    await pty.sees('The stack reached the top.');
    await pty.quit();
  });

  test('the starter waits for a mend, plays, and outlives an endless loop', async () => {
    const pty = await playInPty(['.'], { files: { 'game.ts': `let x = ;${STARTER}` } });
    const save = (code) => writeFileSync(join(pty.folder, 'game.ts'), code);
    await pty.sees('game.ts:1:9: error');
    save(STARTER);
    await pty.sees('STARFALL');
    await pty.pass(20);
    await pty.pass(1000, ENTER);
    await pty.sees(/\(#\)| \* /);
    expect(pty.text()).toContain('/^\\');

    save(STARTER.replace('this.draw();', 'while (this.frames > 9);'));
    await pty.sees(/game\.ts:\d+: error: This loop does not end/);
    await pty.quit();
  });
});
