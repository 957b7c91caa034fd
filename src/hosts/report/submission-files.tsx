/** A submission's files, and what loading them showed. */

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { type Detail, oneLine, plural } from '../../check/reports/report.ts';
import { formatDiagnostic } from '../../core/diagnostic.ts';
import { decodeText } from '../../core/files.ts';
import { sourceFromJson } from '../../load/source.ts';
import { TextBlock } from './text-block.tsx';

const MOST_LINES = 10_000;

export function SubmissionFiles({
  detail,
  warnings,
}: {
  detail: Detail;
  warnings: boolean;
}): JSX.Element {
  const { files, settings, diagnostics } = detail;
  return (
    <div>
      {warnings && diagnostics.length > 0 && (
        <details>
          <summary>{plural(diagnostics.length, 'message')} from loading</summary>
          <Diagnostics detail={detail} />
        </details>
      )}
      {[...sourcesOf(detail)].map(([path, bytes]) => (
        <Listing key={path} path={path} bytes={bytes} />
      ))}
      {files.length > 0 && (
        <details>
          <summary>Everything handed in</summary>
          <TextBlock>{files.map(oneLine).join('\n')}</TextBlock>
        </details>
      )}
      {settings.length > 0 && (
        <details>
          <summary>Settings</summary>
          <TextBlock>
            {settings.map(
              ({ name, value, source, detected }) =>
                `${name} = ${value} (${source === 'user' ? 'set by the rubric, the class or the grader' : detected})\n`,
            )}
          </TextBlock>
        </details>
      )}
    </div>
  );
}

/** A submission's diagnostics, each with the source line that it refers to. */
export function Diagnostics({ detail }: { detail: Detail }): JSX.Element {
  const sources = sourcesOf(detail);
  const texts = detail.diagnostics.map((each) => {
    const bytes = sources.get(each.file ?? '');
    const line = bytes && each.line ? linesOf(bytes)[each.line - 1] : undefined;
    return formatDiagnostic(each) + (line ? `\n  ${each.line} │ ${line.trim().slice(0, 200)}` : '');
  });
  return <TextBlock class="readme">{texts.join('\n\n')}</TextBlock>;
}

function Listing({ path, bytes }: { path: string; bytes: Uint8Array }): JSX.Element {
  const isOpen = useSignal(false);
  const numbered = (): string => {
    const lines = linesOf(bytes);
    const shown = lines
      .slice(0, MOST_LINES)
      .map((line, i) => `${String(i + 1).padStart(6)}  ${line}`);
    const more = lines.length - shown.length;
    return shown.join('\n') + (more > 0 ? `\n(${plural(more, 'more line')})` : '');
  };
  return (
    <details onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>Source: {oneLine(path)}</summary>
      {isOpen.value && <TextBlock class="listing">{numbered()}</TextBlock>}
    </details>
  );
}

function sourcesOf(detail: Detail): ReadonlyMap<string, Uint8Array> {
  const source = detail.source && sourceFromJson(detail.source);
  return source && 'files' in source ? source.files : new Map();
}

function linesOf(bytes: Uint8Array): string[] {
  return decodeText(bytes).split(/\r\n?|\n/);
}
