import { gameOf } from '../../core/game/catalogue.ts';
import type { Game } from '../../core/game/game.ts';
import { type GameIdentity, originOf } from '../../core/game/identity.ts';
import { quote } from '../../core/text/text.ts';
import { decideOn, type Situation, type Strategies } from '../levels/decide.ts';
import { atFullStrength } from '../network/evaluated-by.ts';
import type { Network } from '../network/network.ts';
import { findBestLines } from '../review/best-lines.ts';
import { analyseMove } from '../review/move-analysis.ts';
import type { PlayedMove, ReviewLimits } from '../review/review.ts';
import type { Work } from './protocol.ts';

/** What a worker is sent: names and plain data, since it has the games and strategies for itself. */
export type Job = GameIdentity &
  (
    | { readonly type: 'decide'; readonly situation: Situation }
    | ({ readonly network?: Network } & (
        | { readonly type: 'analyse'; readonly played: PlayedMove; readonly limits: ReviewLimits }
        | { readonly type: 'lines'; readonly state: unknown; readonly lines: number; readonly time: number }
      ))
  );

function lacking(id: string): string {
  return `The computer's threads do not have the game ${quote(id)}. Give its file in \`modules\` in Node, or give it to \`serveComputer\` in a browser.`;
}

/** What a worker of the computer's does with each kind of job. */
export function computerWork(games: readonly Game[], strategies: Strategies): Work<Job> {
  return async (job, signal, report) => {
    // A program's own game is never played by the rules of a later built-in game with its id.
    const candidates = games.filter(
      (game) => game.id === job.game && (originOf(game) !== 'built-in' || job.gameOrigin === 'built-in'),
    );
    if (candidates.length === 0) throw new Error(lacking(job.game));
    const game = gameOf(candidates, job);
    switch (job.type) {
      case 'decide':
        return decideOn(game, job.situation, strategies, signal);
      case 'analyse':
        return analyseMove(await atFullStrength(game, job.network), job.played, job.limits, signal);
      case 'lines':
        return findBestLines(await atFullStrength(game, job.network), job.state, {
          lines: job.lines,
          time: job.time,
          shouldStop: () => signal.aborted,
          onDepth: report,
        });
    }
  };
}
