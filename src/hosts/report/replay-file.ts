import type { CheckEvidence, Detail } from '../../check/reports/report.ts';
import { fromByteString } from '../../core/byte-string.ts';
import { decodeReplay, encodeReplay } from '../../load/replay-file.ts';
import { sourceFromJson } from '../../load/source.ts';

/** A whole `.dotplay` file. A submission's replays share one copy of its source, which this puts back. */
export function replayFile(detail: Detail, exhibit: CheckEvidence): Uint8Array {
  const replay = decodeReplay(fromByteString(detail.replays[exhibit.replay ?? 0]));
  return encodeReplay({
    ...replay,
    source: replay.source ?? (detail.source ? sourceFromJson(detail.source) : null),
  });
}
