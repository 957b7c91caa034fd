/** A project in the fragment of an address, which no server ever sees. */

import * as z from 'zod/mini';
import { refuse } from '../../../../core/diagnostic.ts';
import { hashNumbers } from '../../../../core/hash.ts';
import { type EnvelopeFormat, seal, unseal } from '../../../../load/envelope.ts';
import { fromLinkText, toLinkText } from '../../../export/link.ts';
import { ChoicesSchema } from '../../../storage/preferences.ts';
import { FilesSchema } from '../../../storage/projects.ts';
import type { LaunchRequest } from '../../play/launch-request.ts';
import { SHARED_PROJECT, withWorkbench } from '../../route.ts';
import { bytesOf, sizeProblem } from './files.ts';

const SharedSchema = z.object({
  name: z.string(),
  entry: z.string(),
  files: FilesSchema,
  choices: ChoicesSchema,
});

type Shared = z.infer<typeof SharedSchema>;

const FORMAT: EnvelopeFormat<Shared> = {
  tag: 'dotproject',
  version: 1,
  noun: 'project link',
  schema: SharedSchema,
};

export function sharedFragment(shared: Shared): string {
  return withWorkbench(SHARED_PROJECT + toLinkText(seal(FORMAT, shared)));
}

/** A link carries no project's id, so opening one can never touch the reader's own work. */
export function sharedRequest(fragment: string): LaunchRequest {
  const bytes = fromLinkText(fragment.slice(SHARED_PROJECT.length));
  const { name, entry, files, choices } = unseal(FORMAT, bytes);
  if (sizeProblem(files)) refuse(undefined, sizeProblem(files));
  return {
    name: `shared:${hashNumbers(bytes).toString(16)}`,
    title: name,
    program: { source: { files: bytesOf(files), entry }, choices },
  };
}
