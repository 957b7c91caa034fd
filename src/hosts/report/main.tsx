/**
 * The grading report: one HTML page that shows a class's results and records the grader's
 * decisions. `dotcade check` writes the data into it (see embedded.ts).
 */

import '../web/ui/base.css';
import './report.css';
import './grid.css';
import './pane.css';
import './gallery.css';
import './correction-form.css';
import { type JSX, render } from 'preact';
import { page } from './data.ts';
import { Filters } from './filters.tsx';
import { Gallery } from './gallery.tsx';
import { Grid } from './grid.tsx';
import { Header } from './header.tsx';
import { onKey } from './keys.ts';
import { Pane } from './pane.tsx';
import { Player } from './player.tsx';
import { layout } from './view.ts';

const isClass = page.report.rows.length > 1;

function Rows(): JSX.Element {
  return layout.value === 'Grid' ? <Grid /> : <Gallery />;
}

document.title = `${page.report.title} · Dotcade report`;
addEventListener('keydown', onKey);
render(
  <div class={isClass ? 'report' : 'report lone'}>
    <Header />
    {isClass && (
      <section class="class" aria-label="The class">
        <Filters />
        <Rows />
      </section>
    )}
    <Pane />
    <Player />
  </div>,
  document.body,
);
