import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { readLines } from '../../core/text/lines.ts';
import type { Network } from '../../engine/network/network.ts';
import type { Reply, Request } from '../../engine/uci/searcher.ts';
import { chess960 } from '../../games/chess/chess960/index.ts';
import { chess } from '../../games/chess/index.ts';
import { builtInGames } from '../../games/index.ts';
import { raiseInliningLimits } from '../computer/inlining.ts';
import { workerUrl } from '../computer/worker-url.ts';
import { orExit } from '../exit.ts';
import type { CommonFlags } from '../flags.ts';
import { print } from '../output.ts';

async function readNetwork(path: string): Promise<Network> {
  const { readNetworkFor } = await import('../input/network-file.ts');
  return orExit(readNetworkFor(path, builtInGames, { game: chess.id, options: {} }));
}

async function serve({ network: paths = [] }: CommonFlags): Promise<void> {
  const networks = await Promise.all(paths.map(readNetwork));
  const { Worker } = await import('node:worker_threads');
  const { UciSession } = await import('../../engine/uci/session.ts');
  await raiseInliningLimits();
  const worker = new Worker(workerUrl('uci-worker'), { workerData: networks.at(-1) });
  let finish: (line: string | undefined) => void;
  worker.on('message', (reply: Reply) => (reply.type === 'info' ? print(reply.line) : finish(reply.line)));
  const ask = (request: Request): Promise<string | undefined> =>
    new Promise((resolve) => {
      finish = resolve;
      worker.postMessage(request);
    });
  const session = new UciSession({
    game: chess,
    chess960,
    name: `Plyboard ${manifest.version}`,
    write: print,
    ask,
  });
  await session.run(readLines(process.stdin));
}

export const uciCommand = new Command('uci')
  .description('be the chess engine of a chess program, over the UCI protocol')
  .action(serve);
