/** The workbench's projects, in the data folder. The files that a user named are never written. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  MAX_PROJECT_BYTES,
  offerProject,
  ProjectId,
  parseProject,
  readProject,
  summarise,
} from '../storage/projects.ts';
import { type TextStore, updateStore } from '../storage/saved.ts';
import { DATA_FOLDER, dataFile } from './saved-file.ts';
import { HttpError, type Route, readBody, sendJson } from './server.ts';

/** JSON spends up to six characters on a byte. */
const MAX_BODY_BYTES = 7 * MAX_PROJECT_BYTES;

const fileOf = (id: string): TextStore => dataFile(`projects/${id}`);

const list: Route = (_, response) => {
  const folder = join(DATA_FOLDER, 'projects');
  const ids = (existsSync(folder) ? readdirSync(folder) : []).flatMap(
    (name) => ProjectId.safeParse(/^(.*)\.json$/.exec(name)?.[1]).data ?? [],
  );
  sendJson(
    response,
    ids.map((id) => summarise(id, fileOf(id).read() ?? '')),
  );
};

const read: Route = (request, response) => {
  const id = ProjectId.safeParse(request.url?.split('?')[1]).data;
  if (!id) throw new HttpError(400, 'That is not the name of a project.');
  sendJson(response, readProject(fileOf(id).read()));
};

const offer: Route = async (request, response) => {
  const project = parseProject(await readBody(request, MAX_BODY_BYTES));
  if (typeof project === 'string') throw new HttpError(400, 'That is not a project.');
  const file = fileOf(project.id);
  sendJson(
    response,
    updateStore(file, () => offerProject(file, project)),
  );
};

export const PROJECT_ROUTES: readonly (readonly [string, Route])[] = [
  ['GET /projects', list],
  ['GET /project', read],
  ['POST /project', offer],
];
