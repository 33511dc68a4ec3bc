import { filter, map, type Observable, pairwise } from 'rxjs';
import { WebSocket } from 'ws';
import { type RemoteMatch, startMirror } from '../control/mirror.ts';
import type { Command } from '../core/commands.ts';
import type { Game } from '../core/game.ts';
import type { Match } from '../core/match.ts';
import { accept, type Result, refuse } from '../core/refusal.ts';
import type { Side } from '../core/side.ts';
import { printable, quote } from '../core/text.ts';
import { type ClientCommand, connectToMatch, type MatchClient } from '../protocol/client.ts';
import { askForJson, fetchSeat } from '../protocol/http-client.ts';
import { type PublicMatch, rebuildMatch } from '../protocol/messages.ts';
import { type MatchLink, matchPath, parseLink } from '../protocol/routes.ts';
import { fileFault } from '../storage/file-fault.ts';
import { recallToken, rememberToken } from '../storage/joined-seats.ts';
import { beforeExit, Failure, need } from './exit.ts';
import type { Installation } from './installation.ts';
import { warn } from './output.ts';
import { furnishDesk, savesOf } from './playing.ts';
import { runViews, type ViewFlags } from './views.ts';

/** A server's words are no more to be trusted with the terminal than a player's. */
function tame<T>(answer: Result<T>): Result<T> {
  return answer.ok ? answer : refuse(printable(answer.error.code), printable(answer.error.message));
}

function rebuild(games: readonly Game[], shown: PublicMatch): Match {
  if (games.some(({ id }) => id === shown.game)) return need(rebuildMatch(games, shown)).match;
  const message = `The match is of the game ${quote(shown.game)}, which is not installed here. Add its module with --load, or open the link in a browser.`;
  throw new Failure({ code: 'missing-game', message });
}

function toHosted(command: Command): Result<ClientCommand> {
  if (command.type === 'redo' || command.type === 'goto') {
    return refuse(
      'not-available',
      `A hosted match has no ${command.type}. A move can be taken back with takeback.`,
    );
  }
  if (command.type === 'move') return accept({ type: 'move', move: command.move });
  return accept({ type: command.type === 'undo' ? 'takeback' : command.type });
}

function remoteMatch(games: readonly Game[], client: MatchClient, seat: Side | null): RemoteMatch {
  return {
    matches: client.matches.pipe(map((shown) => rebuild(games, shown))),
    async send(command, revision) {
      if (seat === null) return refuse('watching', "You are watching. Join with a player's link to play.");
      const hosted = toHosted(command);
      const answer = hosted.ok ? await client.send({ ...hosted.value, revision }) : hosted;
      return answer.ok ? accept(rebuild(games, answer.value)) : tame(answer);
    },
  };
}

function connectionAlerts({ connection }: MatchClient): Observable<string> {
  return connection.pipe(
    pairwise(),
    map(([before, now]) => {
      if (now.state === 'closed') return printable(now.error.message);
      if (now.state === 'lost') return 'The connection is lost. Trying again...';
      return before.state === 'lost' && 'Connected again.';
    }),
    filter(Boolean),
  );
}

async function takeSeat({ dataFolder }: Installation, link: MatchLink): Promise<Side | null> {
  const seat = await fetchSeat(link);
  if (seat.ok && link.token) {
    await rememberToken(dataFolder, link, link.token).catch((error) =>
      warn(`The seat cannot be remembered, as ${fileFault(error)}. Keep the link.`),
    );
  }
  return need(tame(seat));
}

/** Plays or watches a hosted match until the person quits. */
export async function joinMatch(
  installation: Installation,
  url: string,
  flags: ViewFlags & { readonly watch?: boolean },
): Promise<void> {
  const given = need(parseLink(url));
  const link = {
    ...given,
    token: flags.watch ? undefined : (given.token ?? recallToken(installation.dataFolder, given)),
  };
  const seat = await takeSeat(installation, link);
  const shown = need(tame(await askForJson<PublicMatch>(link.origin + matchPath(link.id))));
  const first = rebuild(installation.games, shown);
  const client = connectToMatch({ link, WebSocket });
  beforeExit(client.close);
  await runViews(installation, flags, async (inspect) => ({
    ...furnishDesk(installation, {}, savesOf(installation)),
    controller: await startMirror(
      installation.games,
      first,
      remoteMatch(installation.games, client, seat),
      inspect,
    ),
    alerts: connectionAlerts(client),
    seat,
  }));
}
