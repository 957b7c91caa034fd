/** A search thread of the `history` benchmark. */
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { dotSearcher } from '../../src/hosts/playback/dot-searcher.ts';

expose(await dotSearcher(workerData.query), workerData.port);
