/** What the playback state machine asks of a session. It is plain data, to cross to a worker. */
import type { Input } from '../../core/input.ts';

export type Seek =
  { readonly type: 'seek'; readonly ms: number } | { readonly type: 'rewind'; readonly ms: number };

/** Only `advance` and seeks give a frame. */
export type Command =
  | Seek
  | { readonly type: 'advance'; readonly ms: number }
  | { readonly type: 'input'; readonly afterMs: number; readonly input: Input }
  | { readonly type: 'releaseAll' | 'resume' | 'playOn' };
