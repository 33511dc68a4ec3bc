import { gameOf } from '../../core/game/catalogue.ts';
import type { Game } from '../../core/game/game.ts';
import { createRandom } from '../../core/random.ts';
import { openUciTeacher } from '../../engine/external/uci-teacher.ts';
import type { Network, NetworkShape } from '../../engine/network/network.ts';
import { Learner, type Round } from '../../engine/network/training/learner.ts';
import { searchTeacher } from '../../engine/network/training/search-teacher.ts';
import type { Teacher, TeacherLimits } from '../../engine/network/training/taught-play.ts';
import { withNetwork } from '../../engine/network/with-network.ts';
import type { Work } from '../../engine/workers/protocol.ts';

/** A UCI engine's command, or else Plyboard's own search, perhaps with a network. */
export interface TeacherChoice {
  readonly limits: TeacherLimits;
  /** It is asked about one position in so many. */
  readonly every?: number;
  readonly command?: string;
  readonly network?: Network;
}

/** A thread is told to begin once, and then to add labelled samples or to run a round. */
export type TrainingJob = { readonly type: 'train' } & (
  | {
      readonly step: 'begin';
      readonly shape: NetworkShape;
      readonly seed: number;
      readonly teacher?: TeacherChoice;
    }
  | { readonly step: 'add'; readonly labels: Uint16Array }
  | { readonly step: 'run'; readonly round: Round }
);

async function openTeacher(
  game: Game,
  { limits, command, network }: TeacherChoice,
  seed: number,
): Promise<Teacher> {
  if (command) return openUciTeacher(game, command, limits);
  return searchTeacher(network ? withNetwork(game, network) : game, limits, createRandom(seed));
}

/** What a worker thread does in training. It is one learner for as long as it lives. */
export function learnerWork(games: readonly Game[]): Work<TrainingJob> {
  let learner: Learner;
  return async (job) => {
    if (job.step === 'add') return learner.add(job.labels);
    if (job.step === 'run') return learner.run(job.round);
    const game = gameOf(games, job.shape);
    learner = new Learner(
      game,
      job.shape,
      job.seed,
      job.teacher && (await openTeacher(game, job.teacher, job.seed)),
      job.teacher?.every,
    );
  };
}
