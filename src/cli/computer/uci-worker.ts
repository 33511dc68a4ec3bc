import { parentPort, workerData } from 'node:worker_threads';
import { atFullStrength } from '../../engine/network/evaluated-by.ts';
import type { Network } from '../../engine/network/network.ts';
import { createSearcher } from '../../engine/uci/searcher.ts';
import { chess } from '../../games/chess/index.ts';

/* The thread in which `plyboard uci` searches, so that its main thread can hear `stop` and `isready`. */

// A top-level `await` would never end, since the network's chunk of the bundle imports this one.
void atFullStrength(chess, workerData as Network | undefined).then((game) =>
  parentPort!.on(
    'message',
    createSearcher(game, (reply) => parentPort!.postMessage(reply)),
  ),
);
