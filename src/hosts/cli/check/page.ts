import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import type { Detail } from '../../../check/reports/report.ts';
import { fillPage, TEMPLATE } from '../../export/page.ts';
import type { ReportPage } from '../../report/embedded.ts';
import { APP_FOLDER } from '../server.ts';

const REPORT_TEMPLATE = fileURLToPath(new URL('report.html', import.meta.url));

/** Gathers the HTML report. Evidence waits on disk, so that memory does not grow with the class. */
export class PageWriter {
  readonly #spool: number;
  readonly #places: { position: number; length: number }[] = [];
  #size = 0;
  #hasReplays = false;

  constructor() {
    const file = join(tmpdir(), `dotcade-${randomUUID()}`);
    this.#spool = openSync(file, 'wx+', 0o600);
    // With its name gone, students' work is not left behind however the command ends. It has no
    // folder of its own, since Windows cannot remove a folder that holds an open file.
    unlinkSync(file);
  }

  keep(row: number, detail: Detail): void {
    // The gallery needs every row's screen, and nothing else of it.
    const { replay, ...screen } = detail.preview ?? {};
    const element =
      packed(`row-${row}`, JSON.stringify({ ...detail, preview: { replay } })) +
      packed(`screen-${row}`, JSON.stringify(screen));
    writeFileSync(this.#spool, element);
    this.#places[row] = { position: this.#size, length: element.length };
    this.#size += element.length;
    this.#hasReplays ||= detail.replays.length > 0;
  }

  /** The page, a piece at a time. */
  *pieces(page: ReportPage): Generator<string | Uint8Array> {
    const html = fillPage(readFileSync(REPORT_TEMPLATE, 'utf8'), page);
    const end = html.lastIndexOf('</body>');
    yield html.slice(0, end);
    for (const { position, length } of this.#places) {
      const bytes = Buffer.alloc(length);
      readSync(this.#spool, bytes, 0, length, position);
      yield bytes;
    }
    closeSync(this.#spool);
    if (this.#hasReplays) yield packed('player', readFileSync(join(APP_FOLDER, TEMPLATE)));
    yield html.slice(end);
  }
}

/** An element that a browser passes over, and that the page unpacks only when it is wanted. */
function packed(id: string, content: string | Uint8Array): string {
  const text = deflateRawSync(content).toString('base64url');
  return `<script type="text/plain" id="${id}">${text}</script>\n`;
}
