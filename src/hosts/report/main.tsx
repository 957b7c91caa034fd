/**
 * The grading report: one HTML page that shows a class's results and records the grader's
 * decisions. `dotcade check` writes the data into it (see embedded.ts).
 */

import '../web/ui/base.css';
import './report.css';
import './grid.css';
import './pane.css';
import { render } from 'preact';
import { page } from './data.ts';
import { Filters } from './filters.tsx';
import { Grid } from './grid.tsx';
import { Header } from './header.tsx';
import { Pane } from './pane.tsx';
import { Player } from './player.tsx';
import { onKey } from './view.ts';

const isClass = page.report.rows.length > 1;

document.title = `${page.report.title} · Dotcade report`;
addEventListener('keydown', onKey);
render(
  <div class={isClass ? 'report' : 'report lone'}>
    <Header />
    {isClass && (
      <section class="class" aria-label="The class">
        <Filters />
        <Grid />
      </section>
    )}
    <Pane />
    <Player />
  </div>,
  document.body,
);
